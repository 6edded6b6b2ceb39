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
            plan.log(cell),
        benchmark:
            plan.log(cell).with_suffix(".tsv")
        conda:
            "../../envs/cpu.yaml"
        params:
            code=plan.code(cell),
            python=lambda wildcards, threads: sys.executable,
            order=lambda wildcards, threads, cell=cell: plan.order(cell, write=not workflow.dryrun),
        shell:
            "{params.python:q} -m glotlab.cells {params.order:q} {threads} {log:q}"
