# Syntax: train a grid of LSTMs, then score them and pretrained models on minimal pairs.


use rule step as syntax_prepare with:
    pathvars:
        step="syntax_prepare",


use rule step as syntax_pairs with:
    pathvars:
        step="syntax_pairs",
    localrule: True


# Ahead of training, because it finds sizes that the text cannot fill.
use rule step as syntax_survey with:
    pathvars:
        step="syntax_survey",
    priority: 2


use rule step as syntax_check with:
    pathvars:
        step="syntax_check",
    localrule: True


use rule step as syntax_train with:
    pathvars:
        step="syntax_train",
    threads: TRAINING_THREADS


# Ahead of further training, so that models which are not kept never pile up on disk.
use rule step as syntax_score with:
    pathvars:
        step="syntax_score",
    priority: 1
    threads: TRAINING_THREADS


use rule step as syntax_compare with:
    pathvars:
        step="syntax_compare",
    threads: TRAINING_THREADS
