# Shift: alignment of two word2vec spaces, detection and description.


use rule step as shift_gold with:
    pathvars:
        step="shift_gold",
    localrule: True


use rule step as shift_halve with:
    pathvars:
        step="shift_halve",


# One thread, so that equal vectors give equal results on any number of cores.
use rule step as shift_compare with:
    pathvars:
        step="shift_compare",


use rule step as shift_describe with:
    pathvars:
        step="shift_describe",
