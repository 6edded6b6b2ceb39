"""A corpus as word2vec reads it: a folder with a file of lines of words, and the words' counts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from glotlab.tables import INTEGER, TEXT, Table

SENTENCES = "sentences.txt"
COUNTS = Table("counts", word=TEXT, count=INTEGER)
LONGEST_SENTENCE = 1000  # words; gensim silently drops what a batch holds beyond 10,000


def write_sentences(folder: Path, sentences: Iterable[Sequence[str]]) -> Counter[str]:
    """Words must hold no white space. Long sentences are chunked, and empty ones dropped."""
    counts: Counter[str] = Counter()
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / SENTENCES).open("w", encoding="utf-8", newline="\n") as file:
        for words in sentences:
            counts.update(words)
            for start in range(0, len(words), LONGEST_SENTENCE):
                file.write(" ".join(words[start : start + LONGEST_SENTENCE]) + "\n")
    ranked = sorted(counts, key=lambda word: (-counts[word], word))
    COUNTS.write(folder, {"word": ranked, "count": [counts[word] for word in ranked]})
    return counts


def read_sentences(folder: Path) -> Iterator[list[str]]:
    with (folder / SENTENCES).open(encoding="utf-8", newline="\n") as file:
        for line in file:
            yield line[:-1].split(" ")


def read_counts(folder: Path) -> dict[str, int]:
    """Each word's count, the most frequent first."""
    table = COUNTS.read(folder)
    return dict(zip(table["word"].to_pylist(), table["count"].to_pylist(), strict=True))
