import bz2
import csv
import gzip
import lzma
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glotlab.data import lines
from glotlab.data.examples import read_examples, write_examples
from glotlab.data.formats import conllu
from glotlab.data.inspection import inspect
from glotlab.errors import UserError
from tests.support.places import CORPORA


def row(row_id, word, tag="_"):
    return f"{row_id}\t{word}\t_\t{tag}\t_\t_\t_\t_\t_\t_\n"


CLEAN = (
    "# text = im Wald\n"
    + row("1-2", "im")
    + row(1, "in", "ADP")
    + row(2, "dem", "DET")
    + row(3, "Wald", "NOUN")
    + row("3.1", "steht", "VERB")
    + "\n"
    + row(1, "12 500", "NUM")
    + row(2, "_", "SYM")
    + row(3, '"', "PUNCT")
    + row(4, "nan", "X")
    + row(5, "a\u2028b\x85c\rd", "X")
    + "\n"
)
WORDS = [["in", "dem", "Wald"], ["12 500", "_", '"', "nan", "a\u2028b\x85c\rd"]]


def read(tmp_path, content, name="a.conllu", **options):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return conllu.read(tmp_path / name, **options)


def test_only_integer_ids_are_words(tmp_path):
    sentences = read(tmp_path, CLEAN)
    assert [sentence.words for sentence in sentences] == WORDS
    assert sentences[0].labels == ["ADP", "DET", "NOUN"]
    write_examples(tmp_path, sentences)
    assert read_examples(tmp_path) == sentences


def test_the_original_protocol_reads_every_row(tmp_path):
    first = read(tmp_path, CLEAN, non_words=True)[0]
    assert first.words == ["im", "in", "dem", "Wald", "steht"]
    assert first.labels == ["_", "ADP", "DET", "NOUN", "VERB"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.conllu", "\ufeff" + CLEAN),
        ("a.conllu", CLEAN.replace("\n", "\r\n")),
        ("a.conllu", CLEAN.rstrip("\n")),
        ("a.conllu", "\n\n" + CLEAN.replace("\n\n", "\n \t\n\n")),
        ("a.conllu", CLEAN.replace("NOUN", "noun")),
        ("a.conllu", CLEAN.replace("_\n", "_\t\n")),
        ("é a.conllu.GZ", gzip.compress(CLEAN.encode())),
        ("a.conllu.bz2", bz2.compress(CLEAN.encode())),
        ("a.conllu.xz", lzma.compress(CLEAN.encode())),
    ],
    ids=[
        "bom",
        "crlf",
        "no-last-newline",
        "blank-lines",
        "case",
        "last-tab",
        "gzip",
        "bzip2",
        "xz",
    ],
)
def test_files_as_people_save_them(tmp_path, name, content):
    assert read(tmp_path, content, name) == read(tmp_path, CLEAN)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (row(1, "a", "X") + "2 b _ X _ _ _ _ _ _\n", ":2: CoNLL-U has 10 columns"),
        (row(1, "a", "X") * 3, ":3: found ID 1"),
        (row(1, "a", "X") + "\n" + row(2, "b", "X"), ":3: found ID 2"),
        (row(1, "a", "X") + row(2, "b"), ":2: 'b' has no tag"),
        ((row(1, "a", "X") + row(2, "é", "X")).encode("latin-1"), ":2: this is not UTF-8"),
        (row(1, "a", "X") + "2\tb\tX\tNN" + "\t_" * 5, ":2: CoNLL-U has 10 columns.* has 9"),
        (CLEAN.encode("utf-16-le"), ":1: this is not UTF-8"),
    ],
)
def test_faults_are_located(tmp_path, content, message):
    with pytest.raises(UserError, match=f"a.conllu{message}"):
        read(tmp_path, content)


def test_a_file_that_declares_its_columns(tmp_path):
    (sentence,) = read(tmp_path, "# global.columns = ID UPOS FORM PARSEME:MWE\n1\tNOUN\tWald\t*\n")
    assert (sentence.words, sentence.labels) == (["Wald"], ["NOUN"])


def test_a_cut_archive_is_refused(tmp_path):
    with pytest.raises(UserError, match=r"a\.gz: Compressed file ended"):
        read(tmp_path, gzip.compress(CLEAN.encode())[:-12], "a.gz")


def test_an_endless_line_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(lines, "LONGEST_LINE", 100)
    with pytest.raises(UserError, match=":1: the line is over"):
        read(tmp_path, "x" * 1000)


WORD = st.text(st.characters(codec="utf-8", exclude_characters="\t\n\0"), min_size=1, max_size=5)


@given(st.lists(st.lists(WORD, min_size=1, max_size=4), max_size=4))
def test_any_words_survive(tmp_path_factory, sentences):
    text = "\n".join("".join(row(n, w, "X") for n, w in enumerate(words, 1)) for words in sentences)
    assert [found.words for found in read(tmp_path_factory.getbasetemp(), text)] == sentences


@pytest.mark.shared
@pytest.mark.parametrize("kind", ["ud", "sentiment"])
def test_real_files_have_their_manifests_counts(kind):
    with (CORPORA / kind / "MANIFEST.tsv").open() as manifest:
        entries = list(csv.DictReader(manifest, delimiter="\t", quoting=csv.QUOTE_NONE))
    assert len(entries) > 40
    for entry in entries:
        dropped = Counter()
        found = inspect(CORPORA / kind / entry["path"], dropped=dropped)
        if kind == "ud":
            expected = [entry[n] for n in ("sentences", "words", "multiword_lines", "empty_nodes")]
            seen = (
                found["items"],
                found["words"],
                dropped["multiword ranges"],
                dropped["empty nodes"],
            )
        else:
            expected, seen = (
                (entry["records"], entry["positive"]),
                (found["items"], found["labels"]["1"]),
            )
        assert seen == tuple(map(int, expected)), entry["path"]
