# Syntax: train a grid of LSTMs, then score them and pretrained models on minimal pairs.


use rule step as syntax_prepare with:
    wildcard_constraints:
        step="syntax_prepare",


use rule step as syntax_pairs with:
    wildcard_constraints:
        step="syntax_pairs",


# Ahead of training, because it finds sizes that the text cannot fill.
use rule step as syntax_survey with:
    wildcard_constraints:
        step="syntax_survey",
    priority: 2


use rule step as syntax_train with:
    wildcard_constraints:
        step="syntax_train",
    threads: TRAINING_THREADS


# Ahead of further training, so that models which are not kept never pile up on disk.
use rule step as syntax_score with:
    wildcard_constraints:
        step="syntax_score",
    priority: 1
    threads: TRAINING_THREADS


use rule step as syntax_compare with:
    wildcard_constraints:
        step="syntax_compare",
    threads: TRAINING_THREADS
