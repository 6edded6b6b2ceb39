# MetaXL: each cell trains by one method on one source and target, and tests on that target.


use rule step as metaxl_split with:
    wildcard_constraints:
        step="metaxl_split",


use rule step as metaxl_finetune with:
    wildcard_constraints:
        step="metaxl_finetune",
    threads: TRAINING_THREADS
