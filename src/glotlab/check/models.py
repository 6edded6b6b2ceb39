"""How well each pretrained model's vocabulary fits each corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from glotlab.cells.planner import Planner
from glotlab.cells.workspace import read_facts
from glotlab.check import layout
from glotlab.data.examples import Example
from glotlab.encoders.jobs import ExportTokenizer, Tokenise
from glotlab.encoders.subwords import HEAVILY_SPLIT, MOST_MEASURED, WORD_COUNTS, Subwords
from glotlab.errors import UserError

Measured = tuple[str, str, Mapping[str, Any] | str]  # model, corpus, and counts or why none
NOT_YET = "is pre-trained within the run, so its vocabulary is not known yet"


def vocabularies(planner: Planner) -> list[str]:
    totals: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    notes = {}
    for model, corpus, found in [*_tokenised(planner), *_untokenised(planner)]:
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


def _untokenised(planner: Planner) -> Iterator[Measured]:
    models = {text.name: text.model.path for text in planner.model_texts}
    loaded = {name: _subwords(folder, name) for name, folder in models.items()}
    for text in planner.model_texts:
        if isinstance(subwords := loaded[text.name], str):
            yield text.name, text.corpus, subwords
            continue
        sentences = text.sentences()
        sample = [
            Example(one, None, []) for one in sentences[:: 1 + len(sentences) // MOST_MEASURED]
        ]
        yield text.name, text.corpus, subwords.fragmentation(sample)


def _subwords(folder: Path, name: str) -> Subwords | str:
    if not folder.exists():
        return NOT_YET
    from glotlab.encoders.export_tokenizer import load_subwords  # transformers takes seconds

    try:
        return load_subwords(folder, name)
    except UserError as error:
        return f"could not be measured. {str(error).rstrip('.')}"
