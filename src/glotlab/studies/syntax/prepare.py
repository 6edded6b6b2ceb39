"""Turn a text into a vocabulary and streams of ids, holding only its distinct words in memory."""

from __future__ import annotations

import logging
import unicodedata
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, islice
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from glotlab.data.faults import for_each
from glotlab.data.running_text import texts
from glotlab.errors import UserError
from glotlab.studies.syntax import words as text
from glotlab.studies.syntax.streams import BLOCK, count_ids
from glotlab.studies.syntax.vocabulary import Vocabulary, read_word_list

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.syntax.jobs import Prepare

LINES_TO_JUDGE = 2000  # whether the text is tokenised
MOSTLY_UNKNOWN = 0.5
END_ID = 0  # until the vocabulary is known
log = logging.getLogger(__name__)


def run(job: Prepare, workspace: Workspace) -> None:
    folder, train_files = workspace.folder, [file.path for file in job.train]
    tokenised = job.reading.tokenised
    if tokenised is None:
        tokenised = _looks_tokenised(train_files, job)

    # The vocabulary may depend on the whole text, so words first get ids in order of appearance.
    seen: dict[str, int] = defaultdict(count(END_ID + 1).__next__, {text.END: END_ID})
    dropped: Counter[str] = Counter()

    def numbered(split: str) -> np.ndarray:
        paths = [file.path for file in getattr(job, split)]
        return _number(paths, job, dropped, tokenised, seen, folder / f"{split}.tmp")

    if job.dev:
        train, dev = for_each(numbered, ["train", "dev"])
    else:
        train, dev = _set_aside(numbered("train"), job.dev_share or 0, train_files[0])

    vocabulary = _vocabulary(job, list(seen), count_ids(train, len(seen)))
    vocabulary.save(folder)
    final_ids = np.array([vocabulary.id_of(word) for word in seen])
    for split, provisional in [("train", train), ("dev", dev)]:
        counted = _write_stream(folder, split, provisional, final_ids, vocabulary)
        workspace.facts.update({f"{split}_{name}": value for name, value in counted.items()})
    for temporary in folder.glob("*.tmp"):
        temporary.unlink()
    workspace.facts.update(vocabulary=len(vocabulary), tokenised=tokenised, dropped=+dropped)

    unknown = workspace.facts["train_unknown"] / workspace.facts["train_words"]
    log.info("%d words, %.1f%% unknown.", workspace.facts["train_words"], 100 * unknown)
    if job.word_list and unknown > MOSTLY_UNKNOWN:
        raise UserError(
            f"{unknown:.0%} of the words of {train_files[0]} are not in {job.word_list.path}. To "
            "build a vocabulary from the text, give its size, as in 'syntax: {vocabulary: 30000}'."
        )


def _looks_tokenised(paths: Sequence[Path], job: Prepare) -> bool:
    try:
        return text.looks_tokenised(islice(_lines(paths, job), LINES_TO_JUDGE))
    except UserError:  # it comes up again, together with those of the dev text
        return True


def _lines(
    paths: Sequence[Path], job: Prepare, dropped: Counter[str] | None = None
) -> Iterator[str]:
    for passage in texts(paths, "table" if job.table else "text", job.column, dropped):
        yield from passage.split("\n")  # a table's cell may hold several


def _number(
    paths: Sequence[Path],
    job: Prepare,
    dropped: Counter[str],
    tokenised: bool,
    seen: dict[str, int],
    target: Path,
) -> np.ndarray:
    """The files' words and end marks, as their ids in `seen`, which grows."""
    reading, pending = job.reading, array("I")
    with target.open("wb") as file:
        for line in _lines(paths, job, dropped):
            line = unicodedata.normalize("NFC", line.lower() if reading.lower_case else line)
            if words := line.split() if tokenised else text.split_punctuation(line):
                words = (
                    text.mark_sentences(words) if reading.split_sentences else [*words, text.END]
                )
                pending.extend(map(seen.__getitem__, words))
            if len(pending) >= BLOCK:
                pending.tofile(file)
                del pending[:]
        pending.tofile(file)
    if not target.stat().st_size:
        raise UserError(f"{', '.join(map(str, paths))}: there is no text.")
    return np.memmap(target, np.uint32, "r")


def _set_aside(ids: np.ndarray, share: float, path: Path) -> tuple[np.ndarray, np.ndarray]:
    """The end of the text is its dev part, so that neighbouring sentences stay together."""
    border = int(len(ids) * (1 - share))
    border += int(np.argmax(ids[border:] == END_ID)) + 1
    if border == len(ids):
        raise UserError(f"{path} has too few sentences to set some aside. Give a 'dev' file.")
    return ids[:border], ids[border:]


def _vocabulary(job: Prepare, seen: list[str], counts: np.ndarray) -> Vocabulary:
    numerals = job.reading.numerals
    special = [*([text.NUMERAL] if numerals else []), text.UNKNOWN, text.END]
    if job.word_list:
        words = read_word_list(job.word_list.path)
    else:
        ranked = (seen[index] for index in np.argsort(-counts, kind="stable") if counts[index])
        plain = (w for w in ranked if w not in special and not (numerals and text.is_numeral(w)))
        words = list(islice(plain, job.commonest))
    words = list(dict.fromkeys([*words, *special]))
    return Vocabulary(words, lower_case=job.reading.lower_case, numerals=numerals)


def _write_stream(
    folder: Path, split: str, provisional: np.ndarray, final_ids: np.ndarray, vocabulary: Vocabulary
) -> dict[str, int]:
    kind = np.min_scalar_type(len(vocabulary))
    ids = np.lib.format.open_memmap(folder / f"{split}-ids.npy", "w+", kind, provisional.shape)
    ends, unknown = [], 0
    for start in range(0, len(ids), BLOCK):
        ids[start : start + BLOCK] = block = final_ids[provisional[start : start + BLOCK]]
        ends.append(start + np.flatnonzero(block == vocabulary.end))
        unknown += int((block == vocabulary.unknown).sum())
    ids.flush()
    np.save(folder / f"{split}-ends.npy", np.concatenate(ends))
    sentences = sum(map(len, ends))
    return {"words": len(ids) - sentences, "sentences": sentences, "unknown": unknown}
