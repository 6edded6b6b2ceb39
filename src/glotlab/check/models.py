"""How well each pretrained model's vocabulary fits each corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from glotlab.cells.planner import Planner
from glotlab.cells.workspace import read_facts
from glotlab.check import layout
from glotlab.data.examples import Example
from glotlab.encoders.jobs import ExportTokenizer, Tokenise
from glotlab.encoders.subwords import HEAVILY_SPLIT, MOST_MEASURED, WORD_COUNTS, Subwords
from glotlab.errors import UserError
from glotlab.studies.syntax.cell_tables import read_pair_set
from glotlab.studies.syntax.jobs import Compare

Measured = tuple[str, str, Mapping[str, Any] | str]  # model, corpus, and counts or why none
NOT_YET = "is pre-trained within the run, so its vocabulary is not known yet"


def vocabularies(planner: Planner) -> list[str]:
    totals: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    notes = {}
    for model, corpus, found in [*_tokenised(planner), *_compared(planner)]:
        if isinstance(found, str):
            notes[model] = f"The model {model} {found}."
        else:
            totals[model, corpus].update({name: found[name] for name in WORD_COUNTS})
    rows = []
    for names, total in totals.items():
        words, *parts = (total[name] for name in WORD_COUNTS)
        rows.append([*names, f"{words:,}", *(f"{part / max(words, 1):.1%}" for part in parts)])
    header = ["model", "corpus", "words", "unknown", f"in {HEAVILY_SPLIT}+ pieces"]
    return layout.table(header, rows, names=2) + layout.paragraphs(notes.values())


def _tokenised(planner: Planner) -> Iterator[Measured]:
    corpora = {cell.key: name for name, cells in planner.splits.items() for cell in cells.values()}
    # Samples of one split are all measured on the whole of it.
    cells = {
        (job.tokenizer.record, job.examples.key): cell
        for cell in planner.cells.values()
        if isinstance(job := cell.job, Tokenise)
    }
    for (tokenizer, examples), cell in cells.items():
        assert tokenizer
        export = planner.cells[tokenizer].job
        assert isinstance(export, ExportTokenizer)
        found = read_facts(cell.folder) if cell.record.exists() else {}
        yield export.name, corpora[examples], found if WORD_COUNTS[0] in found else NOT_YET


def _compared(planner: Planner) -> Iterator[Measured]:
    """Models that only score pairs have no tokenising cell. A pickled LSTM has no subwords."""
    loaded: dict[str, Subwords | str] = {}
    for cell in planner.cells.values():
        if not isinstance(job := cell.job, Compare) or job.word_list:
            continue
        if job.name not in loaded:
            loaded[job.name] = _subwords(job)
        name, subwords = layout.cell_name(job.pairs.path), loaded[job.name]
        if isinstance(subwords, str):
            yield job.name, name, subwords
            continue
        sentences = read_pair_set(job.pairs.path, job.sample)["good"].to_pylist()
        sample = sentences[:: 1 + len(sentences) // MOST_MEASURED]
        yield job.name, name, subwords.fragmentation([Example(one, None, []) for one in sample])


def _subwords(job: Compare) -> Subwords | str:
    if not job.model.path.exists():
        return NOT_YET
    from glotlab.encoders.export_tokenizer import load_subwords  # transformers takes seconds

    try:
        return load_subwords(job.model.path, job.name)
    except UserError as error:
        return f"could not be measured. {str(error).rstrip('.')}"
