"""Stream a corpus of running text into sentences for word2vec."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

import regex

from glotlab.data.running_text import passages, split_words
from glotlab.errors import UserError
from glotlab.vectors.sentences import write_sentences

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.vectors.jobs import SplitWords

# Scripts that are written without spaces, in a run longer than nearly any of their words.
UNSPACED = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}]{7}|[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]{20}"
)
MOST_UNSPACED = 0.2  # as a share of all characters


def run(job: SplitWords, workspace: Workspace) -> None:
    paths = [file.path for file in job.files]
    sentences = (
        split_words(text, tokenised=job.tokenised, keep_case=job.keep_case)
        for text in passages(paths, job.format, job.column)
    )
    counts = write_sentences(workspace.folder, sentences)
    names = ", ".join(map(str, paths))
    if not counts:
        raise UserError(f"{names}: there are no words.")
    if not job.tokenised and _unspaced_share(counts) > MOST_UNSPACED:
        raise UserError(
            f"{names}: this text has no spaces between its words. Segment it first, and give its "
            "corpus 'tokenised: true'."
        )
    workspace.facts.update(words=counts.total(), distinct_words=len(counts))


def _unspaced_share(counts: Counter[str]) -> float:
    unspaced = sum(len(word) * count for word, count in counts.items() if UNSPACED.search(word))
    return unspaced / sum(len(word) * count for word, count in counts.items())
