"""What a dataset's `a`, `b` and `gold` stand for: a corpus by its name, or else a path."""

from difflib import get_close_matches
from pathlib import Path

from glotlab.cells.job import Input
from glotlab.cells.planner import Planner
from glotlab.config.corpora import Corpus
from glotlab.data.compression import plain_suffix
from glotlab.data.plan import plan_files
from glotlab.errors import UserError
from glotlab.studies.shift.jobs import ReadGold
from glotlab.studies.shift.settings import Dataset

GOLD_PARTS = ("binary", "graded", "changed", "stable")
VECTOR_SUFFIXES = (".vec", ".bin")


def named_corpus(planner: Planner, name: str) -> Corpus | None:
    return planner.settings.corpora.get(name) or planner.catalog.corpora.get(name)


def files_to_supply(planner: Planner, dataset: Dataset) -> str:
    """Advice on each file that is not there and that cannot be downloaded."""
    corpora = (named_corpus(planner, name) for name in (dataset.a, dataset.b))
    return " ".join(
        f"{corpus.base}{file}: {corpus.obtain}"
        for corpus in corpora
        if corpus and corpus.obtain
        for file in corpus.file
        if not Path(corpus.base + file).expanduser().exists()
    )


def side_format(planner: Planner, side: str) -> str | None:
    """None leaves it to each file's suffix whether it is text or a table."""
    if corpus := named_corpus(planner, side):
        return corpus.format
    return "vectors" if plain_suffix(Path(side).absolute()) in VECTOR_SUFFIXES else None


def side_corpus(planner: Planner, side: str) -> Corpus:
    if not named_corpus(planner, side):
        return Corpus(format=side_format(planner, side) or "text", file=_own_path(planner, side))
    corpus = planner.corpus(side)
    if corpus.format not in ("text", "table", "vectors"):
        raise UserError(
            f"corpora.{side} has format {corpus.format}, but shift needs text, table or vectors."
        )
    if not corpus.file or (corpus.format == "vectors" and len(corpus.file) > 1):
        raise UserError(f"corpora.{side}: shift needs a 'file', and for vectors only one.")
    return corpus


def plan_gold(planner: Planner, gold: str) -> Input:
    if named_corpus(planner, gold):
        corpus = planner.corpus(gold)
    else:
        corpus = Corpus(format="table", files={"binary": _own_path(planner, gold)})
    if not corpus.files or set(corpus.files) - set(GOLD_PARTS):
        raise UserError(f"corpora.{gold}: gold needs 'files', out of {', '.join(GOLD_PARTS)}.")
    files = {part: plan_files(planner, corpus, names) for part, names in corpus.files.items()}
    return planner.add(ReadGold(files=files), gold)


def _own_path(planner: Planner, location: str) -> tuple[str]:
    settings = planner.settings
    is_there = "://" in location or Path(location).expanduser().exists()
    if not is_there and (near := get_close_matches(location, settings.corpora, 1)):
        planner.problems.append(
            f"shift: '{location}' is neither a name under 'corpora' nor a file. Did you mean "
            f"'{near[0]}'?"
        )
    if is_there and settings.name == settings.preset:
        raise UserError(
            f"shift: to run on {location}, give 'preset' and 'name' too, so that it neither runs "
            "with the demo's settings nor replaces a preset's results. Add 'preset: small' and "
            "'name: mine'."
        )
    planner.credit(location, location, "", "")
    return (location,)
