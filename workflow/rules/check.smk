# The check of all data, which every new training waits for.

from glotlab.check import target as check_target
from glotlab.check.gates import Gates

gates = Gates(plan, workflow)


rule check:
    """Fetch and read all data, report every problem or else a summary, and train nothing."""
    input:
        lambda wildcards: check_target.begin(plan, workflow.dryrun),
        lambda wildcards: gates.records(*plan.settings.studies),
        lambda wildcards: rules.check_plan.output if check_target.problems(plan) else [],
    log:
        plan.settings.folder / "logs" / "check.log",
    localrule: True
    conda:
        "../../envs/cpu.yaml"
    params:
        command=lambda wildcards: check_target.command(plan, workflow.dryrun),
    shell:
        "{params.command:q} 2>{log:q}"


rule check_plan:
    """Fail on missing files as a job, so that they are reported with the faults of the others."""
    output:
        "results/store/checked/never",
    log:
        plan.settings.folder / "logs" / "check_plan.log",
    localrule: True
    conda:
        "../../envs/cpu.yaml"
    params:
        problems=lambda wildcards: check_target.problems(plan),
    shell:
        "printf '%s\\n' {params.problems:q} >{log:q}; exit 1"


rule checked:
    """The gate of one study."""
    input:
        lambda wildcards: gates.records(wildcards.study),
    output:
        touch("results/store/checked/{study}-{key}"),
    localrule: True


use rule step as metaxl_check with:
    pathvars:
        step="metaxl_check",
    priority: 2
    localrule: True


use rule step as shift_check with:
    pathvars:
        step="shift_check",
    priority: 2
    localrule: True
