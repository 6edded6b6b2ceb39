# MetaXL: each cell trains by one method on one source and target, and tests on that target.


use rule step as metaxl_split with:
    pathvars:
        step="metaxl_split",
    localrule: True


use rule step as metaxl_finetune with:
    pathvars:
        step="metaxl_finetune",
    threads: TRAINING_THREADS
