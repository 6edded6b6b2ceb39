# Shift: alignment of two word2vec spaces, detection and description.


use rule step as shift_gold with:
    wildcard_constraints:
        step="shift_gold",


use rule step as shift_halve with:
    wildcard_constraints:
        step="shift_halve",


# One thread, so that equal vectors give equal results on any number of cores.
use rule step as shift_compare with:
    wildcard_constraints:
        step="shift_compare",


use rule step as shift_describe with:
    wildcard_constraints:
        step="shift_describe",
