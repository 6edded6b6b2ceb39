# Shift: word2vec for each corpus and control, then alignment, detection and description.


use rule step as unpack with:
    wildcard_constraints:
        step="unpack",


use rule step as split_words with:
    wildcard_constraints:
        step="split_words",


use rule step as read_vectors with:
    wildcard_constraints:
        step="read_vectors",


use rule step as word2vec with:
    wildcard_constraints:
        step="word2vec",
    threads: lambda wildcards: 1 if plan.cell(wildcards).job.settings.repeatable else TRAINING_THREADS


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
