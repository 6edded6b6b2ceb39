"""The jobs of the shift study."""

from typing import Annotated

from glotlab.cells.job import UNKEYED, Input, Job
from glotlab.config.types import Section
from glotlab.studies.shift.settings import Experiment, Landmarks, Planting, S4Settings
from glotlab.vectors.jobs import SplitWords

STUDY = "glotlab.studies.shift"


class ReadGold(Job):
    step = "shift_gold"
    runner = f"{STUDY}.gold"
    stage = "check"

    files: dict[str, tuple[Input, ...]]  # by part: binary, graded, changed or stable


class CheckSides(Job):
    step = "shift_check"
    runner = f"{STUDY}.check"
    stage = "check"

    name: Annotated[str, UNKEYED]
    sides: tuple[Input, Input]
    targets: Input | None
    min_count: int
    dimensions: int
    shortest_word: int
    halves: bool  # whether the smaller side is to be halved, for the null control


class Halve(Job):
    """Deal the smallest of the texts into the folders `a` and `b`."""

    step = "shift_halve"
    runner = f"{STUDY}.halve"

    texts: tuple[Input, ...]
    seed: int
    planting: Planting | None = None
    min_count: int | None = None  # of the words that the planted control scores


class Plant(Halve):
    """Part of the check, since a text may have too few words to plant shifts in."""

    stage = "check"


class Method(Section):
    """How two spaces are compared."""

    landmarks: tuple[Landmarks, ...]
    s4a: S4Settings
    s4d: S4Settings
    s4a_runs: int
    shortest_word: int
    unit_length: bool


class Compare(Job):
    """Align two spaces on each set of landmarks, and run every detector."""

    step = "shift_compare"
    runner = f"{STUDY}.compare"

    a: Input
    b: Input
    method: Method
    seed: int
    targets: Input | None = None  # only the words are read, never their labels
    null: Input | None = None  # the comparison of two halves of one corpus
    false_alarms: float | None = None


class Run(Section):
    """One comparison: its job, and its cell."""

    job: Compare
    cell: Input


class Describe(Job):
    """Rank the words over all seeds, and find the top ones' neighbours and examples."""

    step = "shift_describe"
    runner = f"{STUDY}.describe"

    runs: tuple[Run, ...]
    landmarks: Landmarks
    texts: tuple[SplitWords | None, SplitWords | None]
    top_words: int
    words: tuple[str, ...]


class Planned(Section):
    """One dataset's place in the design."""

    name: str
    sides: tuple[str, str]
    published: Experiment | None = None
    runs: tuple[Run, ...]
    corpora: tuple[Input, ...] = ()  # the cells that read the two sides
    description: Input | None = None  # a planted control has none
    kept_seeds: tuple[int, ...] = ()


class Collect(Job):
    step = "collect"
    units = "datasets"
    runner = f"{STUDY}.collect"

    datasets: tuple[Planned, ...]
    main_landmarks: Landmarks
