"""What the `check` rule asks for. Imports nothing heavy."""

import json
import sys
from pathlib import Path

from glotlab.cells.verdict import PREFIX
from glotlab.files import write_text
from glotlab.plan import Plan

SUMMARY = "check.txt"


def problems(plan: Plan) -> str:
    """What planning found, such as missing files, worded as the last entry of a job's log."""
    if plan.settings.results_from == "tables":
        return f"{PREFIX}With results_from=tables no data is read, so there is none to check."
    planners = (plan.planners[study] for study in plan.settings.studies)
    found = dict.fromkeys(problem for planner in planners for problem in planner.problems)
    return PREFIX + "\n".join(found) if found else ""


def begin(plan: Plan, dry_run: bool) -> list[Path]:
    """An earlier summary would vouch for data that may have changed. Adds no input."""
    if not dry_run:
        (plan.settings.folder / SUMMARY).unlink(missing_ok=True)
    return []


def command(plan: Plan, dry_run: bool) -> list[str]:
    """The summary needs the whole plan, which its process makes anew from the settings."""
    file = plan.settings.folder / "logs" / "check.json"
    if not dry_run:
        write_text(file, json.dumps(plan.settings.model_dump(mode="json", exclude_unset=True)))
    return [sys.executable, "-m", "glotlab.check", str(file)]
