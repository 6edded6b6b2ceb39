# SSNMT: documents, pieces and word vectors, then a translator for each system.


use rule step as ssnmt_documents with:
    pathvars:
        step="ssnmt_documents",


use rule step as ssnmt_wikipedia with:
    pathvars:
        step="ssnmt_wikipedia",


use rule step as ssnmt_deal with:
    pathvars:
        step="ssnmt_deal",


use rule step as ssnmt_held_out with:
    pathvars:
        step="ssnmt_held_out",
    localrule: True


use rule step as ssnmt_monolingual with:
    pathvars:
        step="ssnmt_monolingual",


use rule step as ssnmt_encode with:
    pathvars:
        step="ssnmt_encode",
    threads: TRAINING_THREADS


use rule step as ssnmt_check with:
    pathvars:
        step="ssnmt_check",


use rule step as ssnmt_embed with:
    pathvars:
        step="ssnmt_embed",


use rule step as ssnmt_train with:
    pathvars:
        step="ssnmt_train",
    threads: TRAINING_THREADS


# Ahead of further training, so that models which are not kept never pile up on disk.
use rule step as ssnmt_evaluate with:
    pathvars:
        step="ssnmt_evaluate",
    priority: 1
    threads: TRAINING_THREADS


use rule step as ssnmt_export with:
    pathvars:
        step="ssnmt_export",
