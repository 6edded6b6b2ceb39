# The pattern of every cell's rule, and the steps that all studies share.


rule step:
    """Other rules copy this one, and narrow `step` to their own name."""
    input:
        lambda wildcards: plan.inputs(plan.cell(wildcards)),
    output:
        "results/store/{step}/{cell}/cell.json",
    log:
        "results/store/logs/{step}/{cell}.log",
    benchmark:
        "results/store/logs/{step}/{cell}.tsv"
    wildcard_constraints:
        step="step",
        cell="[A-Za-z0-9-]+",
    conda:
        "../../envs/cpu.yaml"
    params:
        code=lambda wildcards: plan.code(plan.cell(wildcards)),
        # Snakemake does not track a parameter that takes `threads`, so these cause no rerun.
        python=lambda wildcards, threads: sys.executable,
        order=lambda wildcards, threads: plan.order(plan.cell(wildcards), write=not workflow.dryrun),
    shell:
        "{params.python:q} -m glotlab.cells {params.order:q} {threads} {log:q}"


use rule step as download with:
    wildcard_constraints:
        step="download",
    localrule: True


use rule step as fetch_model with:
    wildcard_constraints:
        step="fetch_model",
    localrule: True


use rule step as generate with:
    wildcard_constraints:
        step="generate",


use rule step as read with:
    wildcard_constraints:
        step="read",
    priority: 2


use rule step as pretrain with:
    wildcard_constraints:
        step="pretrain",
    priority: 2


use rule step as export_tokenizer with:
    wildcard_constraints:
        step="export_tokenizer",
    priority: 2


use rule step as tokenise with:
    wildcard_constraints:
        step="tokenise",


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
