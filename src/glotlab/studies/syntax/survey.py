"""Where the slices lie, how much they share, and how much of the test vocabulary each has seen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, product
from typing import TYPE_CHECKING

from glotlab.data.faults import refuse
from glotlab.errors import UserError
from glotlab.studies.syntax.cell_tables import COVERAGE, OVERLAPS, SLICES, read_pair_set, sentences
from glotlab.studies.syntax.streams import Slice, Stream, Windows
from glotlab.studies.syntax.vocabulary import Vocabulary

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.studies.syntax.jobs import Survey


def run(job: Survey, workspace: Workspace) -> None:
    stream, vocabulary = Stream.load(job.text.path, "train"), Vocabulary.load(job.text.path)
    slices = {
        (words, name): stream.cut(words, Fraction(start))
        for words, (name, start) in product(job.words, job.starts.items())
    }
    refuse(_too_short(job, stream, slices))
    overlaps = [
        {"words": words, "slice": one, "other": other}
        | {"shared_words": stream.overlap(slices[words, one], slices[words, other])}
        for words, (one, other) in product(job.words, combinations(job.starts, 2))
    ]
    # Pairs with the same words count together.
    word_sets = {
        name: Counter(
            frozenset(vocabulary.split(good) + vocabulary.split(bad))
            for good, bad in sentences(read_pair_set(cell.path))
        )
        for name, cell in job.pairs.items()
    }

    places, coverage = [], []
    for (words, name), part in slices.items():
        where = {"words": words, "slice": name}
        counts = stream.counts(part, len(vocabulary))
        sizes = {"actual_words": part.words, "sentences": part.tokens - part.words}
        unknown = int(counts[vocabulary.unknown])
        places.append(where | sizes | {"first_word": part.first_word, "unknown_words": unknown})
        for set_name, pairs in word_sets.items():
            tested = set().union(*pairs)
            known = tested & vocabulary.ids.keys()
            unseen = tested - {word for word in known if counts[vocabulary.ids[word]]}
            found = {
                "pairs": set_name,
                "test_words": len(tested),
                "in_vocabulary": len(known),
                "seen_words": len(tested) - len(unseen),
                "n": pairs.total(),
                "seen_pairs": sum(n for used, n in pairs.items() if used.isdisjoint(unseen)),
                "unseen": sorted(unseen),
            }
            coverage.append(where | found)
    SLICES.write(workspace.folder, places)
    OVERLAPS.write(workspace.folder, overlaps)
    COVERAGE.write(workspace.folder, coverage)
    workspace.facts["notes"] = [_unknown(name, word_sets[name], vocabulary) for name in word_sets]


def _too_short(job: Survey, stream: Stream, slices: dict[tuple[int, str], Slice]) -> Iterator[str]:
    """What training could not lay out as a batch."""
    too_few = f"too few for syntax.training.batch_size, which is {job.batch_size:,}"
    for (words, _), part in slices.items():
        if not _fills_a_batch(stream, part, job.batch_size):
            yield f"syntax.words: {words:,} words are {too_few}."
    dev = Stream.load(job.text.path, "dev")
    words = min(job.dev_words or dev.words, dev.words)
    origin = job.dev_origin if words == dev.words else "syntax.training.dev_words"
    try:
        if not _fills_a_batch(dev, dev.cut(words), job.batch_size):
            yield f"{origin}: {words:,} words of dev text are {too_few}."
    except UserError as error:
        yield f"{origin}: {error}"


def _fills_a_batch(stream: Stream, part: Slice, batch_size: int) -> bool:
    try:
        return bool(Windows(stream, part, batch_size, window=1))
    except UserError:
        return False


def _unknown(name: str, pairs: Counter[frozenset[str]], vocabulary: Vocabulary) -> str:
    tested = set().union(*pairs)
    unknown = tested - vocabulary.ids.keys()
    affected = sum(n for used, n in pairs.items() if not used.isdisjoint(unknown))
    some = f", such as {', '.join(sorted(unknown)[:8])}" if unknown else ""
    return (
        f"{name}: {affected:,} of {pairs.total():,} pairs have a word that the LSTMs' vocabulary "
        f"lacks. It lacks {len(unknown):,} of their {len(tested):,} distinct words{some}."
    )
