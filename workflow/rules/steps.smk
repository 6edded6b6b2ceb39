# The pattern of every cell's rule, and the steps that all studies share.
# On a cluster, a local rule runs beside Snakemake: it needs the network, or takes seconds.


rule step:
    """Other rules copy this one, and set `step` to their own name."""
    input:
        lambda wildcards: gates.inputs(plan.cell(wildcards)),
    output:
        "results/store/<step>/{cell}/cell.json",
    log:
        "results/store/logs/<step>/{cell}.log",
    benchmark:
        "results/store/logs/<step>/{cell}.tsv"
    pathvars:
        step="step",
    wildcard_constraints:
        cell="[A-Za-z0-9-]+",
    conda:
        "../../envs/cpu.yaml"
    resources:
        **resources(plan, plan.cell),
    params:
        code=lambda wildcards: plan.code(plan.cell(wildcards)),
        # Snakemake does not track a parameter that takes `threads`, so this causes no rerun.
        command=lambda wildcards, threads: plan.command(plan.cell(wildcards), workflow.dryrun),
    shell:
        "{params.command:q} {threads} {log:q}"


use rule step as download with:
    pathvars:
        step="download",
    localrule: True


use rule step as fetch_model with:
    pathvars:
        step="fetch_model",
    localrule: True


use rule step as generate with:
    pathvars:
        step="generate",
    localrule: True


use rule step as read with:
    pathvars:
        step="read",
    priority: 2
    localrule: True


use rule step as pretrain with:
    pathvars:
        step="pretrain",
    priority: 2


use rule step as export_tokenizer with:
    pathvars:
        step="export_tokenizer",
    priority: 2
    localrule: True


use rule step as tokenise with:
    pathvars:
        step="tokenise",
    localrule: True


use rule step as unpack with:
    pathvars:
        step="unpack",


use rule step as split_words with:
    pathvars:
        step="split_words",


use rule step as read_vectors with:
    pathvars:
        step="read_vectors",


use rule step as word2vec with:
    pathvars:
        step="word2vec",
    threads: lambda wildcards: 1 if plan.cell(wildcards).job.settings.repeatable else TRAINING_THREADS
