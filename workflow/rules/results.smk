# One rule for each step that writes under the run's name: <study>_collect, ..., and report.

for cell in [*plan.published, plan.report]:

    rule:
        name:
            cell.rule
        input:
            lambda wildcards, cell=cell: plan.inputs(cell, workflow.dag_settings.targets),
        output:
            cell.main_output,
            cell.record,
        log:
            cell.log,
        benchmark:
            cell.log.with_suffix(".tsv")
        localrule: cell.job.step not in ("collect", "analyse")
        conda:
            "../../envs/cpu.yaml"
        resources:
            **resources(plan, lambda wildcards, cell=cell: cell),
        params:
            code=plan.code(cell),
            last_change=plan.last_change(cell),
            command=lambda wildcards, threads, cell=cell: plan.command(cell, workflow.dryrun),
        shell:
            "{params.command:q} {threads} {log:q}"
