"""The steps that end every study: collect, analyse, present.

A study subclasses `Analyse` or `Present` if they have settings.
"""

from typing import Any

from glotlab.cells.job import Input, Job
from glotlab.cells.planner import Planner
from glotlab.report.section_file import FILE


class StudyStep(Job):
    """Run by the study's module that has the step's name."""

    study: str

    def module(self) -> str:
        return f"glotlab.studies.{self.study}.{self.step}"


class Analyse(StudyStep):
    step = "analyse"

    results: Input


class Present(StudyStep):
    step = "present"

    analysis: Input
    notices: tuple[str, ...] = ()  # of what the plan left out


def plan_analysis(
    planner: Planner, collect: Job, main_table: str, job: type[Analyse] = Analyse, **settings: Any
) -> Input:
    """Plan `collect`, and the analysis of its tables. `main_table` is its declared output."""
    results = planner.publish(collect, "scores.parquet")
    return planner.publish(job(study=planner.study, results=results, **settings), main_table)


def plan_section(
    planner: Planner, analysis: Input, job: type[Present] = Present, **settings: Any
) -> None:
    planner.publish(job(study=planner.study, analysis=analysis, **settings), FILE)
