"""The job that unpacks part of a zip file, and how to plan a corpus that may come in one."""

from collections.abc import Iterable

from glotlab.cells.job import Input, Job
from glotlab.cells.planner import Planner
from glotlab.config.corpora import Corpus
from glotlab.data.jobs import plan_file, plan_location

MEMBERS = "members"  # the folder of an unpacking cell that holds the files


class Unpack(Job):
    step = "unpack"
    runner = "glotlab.data.archives"
    stage = "check"

    archive: Input
    member: str  # a file or a folder


def plan_files(planner: Planner, corpus: Corpus, names: Iterable[str]) -> tuple[Input, ...]:
    """These files or folders of a corpus, out of its archive if it has one."""
    if corpus.archive is None:
        return tuple(plan_file(planner, corpus, name) for name in names)
    archive = plan_location(planner, corpus.archive, corpus.checksums.get(corpus.archive))
    members = (corpus.base + name for name in names)
    cells = (planner.add(Unpack(archive=archive, member=member), member) for member in members)
    return tuple(cell.model_copy(update={"path": cell.path / MEMBERS}) for cell in cells)
