# Typology: fine-tune on each source language, then test on every target.


# Ahead of training, so that a fault ends the run early.
use rule step as typology_check with:
    pathvars:
        step="typology_check",
    priority: 2
    localrule: True


use rule step as typology_finetune with:
    pathvars:
        step="typology_finetune",
    threads: TRAINING_THREADS


# Ahead of further training, so that models which are not kept never pile up on disk.
use rule step as typology_evaluate with:
    pathvars:
        step="typology_evaluate",
    priority: 1
    threads: TRAINING_THREADS


use rule step as typology_variant with:
    pathvars:
        step="typology_variant",
    threads: TRAINING_THREADS


use rule step as typology_distance with:
    pathvars:
        step="typology_distance",
    threads: TRAINING_THREADS
