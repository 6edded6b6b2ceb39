"""Linked documents as a cell holds them, whatever they were read from."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from glotlab.data.plain_text import plain_text
from glotlab.errors import UserError
from glotlab.studies.ssnmt.cell_tables import SIDES
from glotlab.studies.ssnmt.ragged import Ragged, mapped, writing_rows

Document = Sequence[Sequence[str]]  # the sentences of each side
BOUNDS, MONOLINGUAL = "documents.bounds", "sentences.txt"
MOST_SENTENCES = 10_000  # on one side of a document, since all are scored against all


def write_documents(folder: Path, documents: Iterable[Document], origin: str) -> dict[str, int]:
    """Store each side's sentences, one to a line. Returns what was kept and dropped."""
    kept, one_sided, totals = 0, 0, np.zeros(2, "<i8")
    with ExitStack() as stack:
        sides = [stack.enter_context(writing_rows(folder / f"{side}.txt")) for side in SIDES]
        rests = [stack.enter_context(unlinked_file(folder, side).open("wb")) for side in SIDES]
        bounds = stack.enter_context((folder / BOUNDS).open("wb"))
        for document in documents:
            if not all(document):
                one_sided += 1
                for rest, sentences in zip(rests, document, strict=True):
                    rest.write("".join(map(as_line, sentences)).encode())
                continue
            for append, sentences in zip(sides, document, strict=True):
                for sentence in sentences:
                    append(as_line(sentence).encode())
            kept += 1
            totals += [len(sentences) for sentences in document]
            bounds.write(totals.tobytes())
    if not kept:
        raise UserError(f"{origin}: no document has text in both languages.")
    sizes = {f"sentences_{side}": int(total) for side, total in zip(SIDES, totals, strict=True)}
    return {"documents": kept, "one_sided": one_sided} | sizes


def as_line(sentence: str) -> str:
    """With plain spaces only, so that no other tool finds a line break inside it."""
    return plain_text(sentence) + "\n"


def unlinked_file(folder: Path, side: str) -> Path:
    """The sentences of documents without a partner, which serve the word vectors alone."""
    return folder / f"{side}.unlinked.txt"


def stream_lines(path: Path) -> Iterator[str]:
    with path.open(encoding="utf-8", newline="\n") as file:
        yield from (line[:-1] for line in file)


class Documents:
    def __init__(self, folder: Path) -> None:
        self.files = [folder / f"{side}.txt" for side in SIDES]
        self.ends = mapped(folder / BOUNDS, "<i8").reshape(-1, 2)  # [documents, sides]
        self._text = [Ragged(file, np.uint8) for file in self.files]

    def __len__(self) -> int:
        return len(self.ends)

    def sentences(self, side: int, ids: np.ndarray) -> list[str]:
        return [row.tobytes()[:-1].decode() for row in self._text[side].take(ids)]

    def holding(self, ids: np.ndarray) -> np.ndarray:
        """The document of each of these sentences of the first language."""
        return np.searchsorted(self.ends[:, 0], ids, "right")
