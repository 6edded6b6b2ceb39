"""The summary of a run's data, once all of it has been read without a fault."""

import shutil
from collections import Counter

from glotlab.cells.planner import Cell, Planner
from glotlab.check import corpora, layout, models
from glotlab.plan import Plan


def summarise(plan: Plan) -> str:
    lines = ["The data has passed the check."]
    planners = plan.wanted()
    for planner in planners:
        lines += ["", planner.study, "=" * len(planner.study)]
        parts = [
            corpora.labelled(planner),
            corpora.others(planner),
            models.vocabularies(planner),
            _jobs(plan, planner),
        ]
        for part in parts:
            lines += ["", *part] if part else []
    pending = {cell.record: cell for planner in planners for cell in _pending(planner)}
    needed = sum(plan.needs(cell).disk_mb for cell in pending.values())
    free = shutil.disk_usage(".").free / 2**20
    disk = f"In all, expect {len(pending):,} jobs and about {layout.size(needed)} more on disk"
    advice = ", which is too little. Lower 'keep_models'." if needed > free else "."
    lines += ["", *layout.paragraphs([f"{disk}. There are {layout.size(free)} free{advice}"])]
    return "\n".join(lines) + "\n"


def _pending(planner: Planner) -> list[Cell]:
    cells = [*planner.cells.values(), *planner.published]
    return [cell for cell in cells if not cell.record.exists()]


def _jobs(plan: Plan, planner: Planner) -> list[str]:
    if not (pending := _pending(planner)):
        return ["No job is left to run."]
    needs = [plan.needs(cell) for cell in pending]
    steps = layout.counts(Counter(cell.job.step for cell in pending))
    return layout.paragraphs(
        [
            f"Jobs to run: {len(pending):,} ({steps}). {sum(job.accelerated for job in needs):,} "
            f"can use a GPU, and the largest needs about "
            f"{layout.size(max(job.memory_mb for job in needs))} of memory.",
            f"Disk: about {layout.size(sum(job.disk_mb for job in needs))} more.",
        ]
    )
