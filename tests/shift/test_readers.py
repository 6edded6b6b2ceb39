"""Running text, table columns, vector files, archives and gold labels."""

import csv
import gzip
import json
import tracemalloc
import zipfile
from unittest import mock

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st

from glotlab.cells.job import Input
from glotlab.cells.workspace import Workspace
from glotlab.data.archives import unpack
from glotlab.data.columns import stream_column
from glotlab.data.formats import vectors
from glotlab.data.inspection import inspect
from glotlab.data.running_text import passages, split_words
from glotlab.errors import UserError
from glotlab.studies.shift.gold import read_gold
from glotlab.vectors import ready_made
from glotlab.vectors import split_words as splitting_job
from glotlab.vectors.jobs import ReadVectors, SplitWords
from tests.support.places import CORPORA

TEXTS = ["Rain fell, hard.", 'She said "no".', "nan", "two\nlines"]


def saved(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    data = content.encode() if isinstance(content, str) else content
    path.write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
    return path


def split_file(path, folder, **options):
    job = SplitWords(files=(Input(path=path, key=""),), format=None, **options)
    workspace = Workspace(folder)
    splitting_job.run(job, workspace)
    return workspace.facts


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Don’t stop -- the “well-known” Café!", ["don't", "stop", "the", "well-known", "café"]),
        ("so 👩\u200d🎨 good ❤\ufe0f", ["so", "good"]),
        ("हिन्दी भाषा।", ["हिन्दी", "भाषा"]),
        ("می\u200cروم به", ["می\u200cروم", "به"]),
    ],
)
def test_raw_text_is_split_into_words(text, words):
    assert split_words(text) == words


def test_tokenised_text_is_not_split_again():
    assert split_words("Plane_nn dico#2 ,", tokenised=True) == ["plane_nn", "dico#2", ","]
    assert split_words("Roma", keep_case=True) == ["Roma"]


def test_a_folder_may_mix_text_and_tables(tmp_path):
    saved(tmp_path, "a.txt.gz", "\ufeffcafe\u0301\r\n\r\na\u2028b\n")
    saved(tmp_path, "deeper/b.CSV", "id;Text\n1;last")
    saved(tmp_path, ".DS_Store", b"\xff")
    assert list(passages([tmp_path])) == ["café", "a\u2028b", "last"]


def test_a_very_long_line_is_cut_between_words(tmp_path):
    pieces = list(passages([saved(tmp_path, "one.txt", "riverbank " * 20_000)]))
    assert len(pieces) > 1
    assert [word for piece in pieces for word in piece.split()] == ["riverbank"] * 20_000


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "fine\ncafé".encode("latin-1"), r"a\.txt:2: this is not UTF-8"),
        ("a.txt", ("word" + " 0.5" * 50 + "\n") * 3, "looks like word vectors"),
        ("a.docx", "PK", "Save it as plain text"),
        ("a.xml", "<w>word</w>", "not running text"),
        ("a.txt", "... !\n", "there are no words"),
        ("a.txt", "今天的天气非常好我们去公园散步。\n", "no spaces between its words"),
        ("a.csv", "id,abstract\n1,x\n", r"a\.csv:1: no column is called text"),
        ("a.csv", "id,text\n1,x\n2,y,z\n", r"a\.csv:3: expected 2 columns"),
        ("a.csv", 'id,text\n1,"x\n', r"a\.csv:2: this row is not valid CSV"),
        ("a.jsonl", '{"text": "x"}\n[1]\n', r"a\.jsonl:2: expected one JSON object"),
        ("a.parquet", "text", "not a Parquet file"),
    ],
)
def test_bad_text_is_refused(tmp_path, name, content, message):
    with pytest.raises(UserError, match=message):
        split_file(saved(tmp_path, name, content), tmp_path / "out")


@pytest.mark.parametrize("suffix", ["csv", "tsv", "csv.gz", "jsonl", "parquet", "xlsx"])
def test_a_column_reads_alike_in_every_format(tmp_path, suffix):
    frame, path = pd.DataFrame({"id": range(4), "Abstract": TEXTS}), tmp_path / f"t.{suffix}"
    match suffix:
        case "jsonl":
            frame.to_json(path, orient="records", lines=True)
        case "parquet":
            frame.to_parquet(path)
        case "xlsx":
            frame.to_excel(path, index=False)
        case _:
            frame.to_csv(path, index=False, sep="\t" if suffix == "tsv" else ",")
    assert list(stream_column(path, "abstract")) == TEXTS


@given(st.lists(st.text('ab ,;"\n', min_size=1).filter(str.strip), min_size=1, max_size=6))
def test_whatever_the_csv_module_writes_is_read_back(tmp_path_factory, texts):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([("id", "text"), *enumerate(texts)])
    assert [text.strip() for text in stream_column(path)] == [text.strip() for text in texts]


def test_titles_numbers_and_stray_quotes(tmp_path):
    assert list(stream_column(saved(tmp_path, "a.csv", "My data\n\nid,TEXT\n,\n1,x\n"))) == ["x"]
    late_quote = "1\tplain\n" * 300 + '2\t"open\n3\tclosed"\n'
    assert list(stream_column(saved(tmp_path, "b.tsv", late_quote), "2"))[300:] == [
        '"open',
        'closed"',
    ]
    tokens = saved(tmp_path, "c.jsonl", json.dumps({"text": ["a", "b"]}))
    assert list(stream_column(tokens)) == ["a b"]


@pytest.mark.parametrize("name", ["big.txt", "big.tsv", "big.jsonl"])
def test_memory_does_not_grow_with_the_text(tmp_path, name):
    sentence = "the same few words come again " * 20
    line = json.dumps({"text": sentence}) if name.endswith("jsonl") else f"1\t{sentence}"
    peaks = []
    for lines in (300, 300, 1500):  # the first pays for imports
        path = saved(tmp_path, name, f"{line}\n" * lines)
        tracemalloc.start()
        split_file(
            path, tmp_path / "out", column="2" if name.endswith("tsv") else None, tokenised=True
        )
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.5 * peaks[1]


@pytest.mark.parametrize("header", ["", "2 2\r\n"])
def test_odd_spaces_in_a_vector_file_belong_to_the_word(tmp_path, header):
    path = saved(tmp_path, "a.vec.gz", f"\ufeff{header}10\u00a0km 0.5 0.25 \n\n\u00a0\t0.1 0.2")
    words, values = vectors.read(path)
    assert words == ["10\u00a0km", "\u00a0"]
    np.testing.assert_allclose(values, [[0.5, 0.25], [0.1, 0.2]])
    assert inspect(path, "vectors")["dimensions"] == 2


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.vec", "a 1 2\nb 1\n", ":2: expected a word and 2 numbers"),
        ("a.vec", "a 1 2\nb 1,5 2\n", ":2: expected a word, then numbers"),
        ("a.vec", "3 2\na 1 2\n", ":1: the header says 3 words, but 1 follow"),
        ("a.vec", "a 1 2\na 3 4\n", ":2: 'a' already has a vector on line 1"),
        ("a.vec", "a nan 2\n", ":1: the vector of 'a' is not finite"),
        ("a.vec", "\n", "there are no vectors"),
        ("a.bin", "2 2\na 1234", "ends within word 1 of 2"),
        ("a.bin", b"\xba\x16O/", "not word2vec's binary format"),
    ],
)
def test_bad_vectors_are_refused(tmp_path, name, content, message):
    with pytest.raises(UserError, match=message):
        vectors.read(saved(tmp_path, name, content))


def test_vector_files_pass_to_and_from_gensim(tmp_path):
    words, values = (
        ["naïve", "null", "語"],
        np.random.default_rng(0).normal(size=(3, 5)).astype("f"),
    )
    vectors.write_binary(tmp_path / "ours.bin", words, values)
    theirs = KeyedVectors.load_word2vec_format(tmp_path / "ours.bin", binary=True)
    for name in ("theirs.bin", "theirs.vec"):
        theirs.save_word2vec_format(tmp_path / name, binary=name.endswith("bin"))
    for name in ("ours.bin", "theirs.bin", "theirs.vec"):
        read_words, read_values = vectors.read(tmp_path / name)
        assert read_words == words
        np.testing.assert_array_equal(read_values, values)


@given(
    st.dictionaries(
        st.text("aé#\u00a0\u2028", min_size=1, max_size=4),
        st.tuples(*[st.floats(width=32, allow_nan=False, allow_infinity=False)] * 3),
        min_size=1,
    ),
    st.integers(9, 40),
)
def test_any_vectors_come_back_wherever_the_blocks_end(tmp_path_factory, space, block):
    folder, values = tmp_path_factory.getbasetemp(), np.array([*space.values()], "f")
    vectors.write_binary(folder / "a.bin", list(space), values)
    saved(folder, "a.vec", "".join(f"{word} {x} {y} {z}\n" for word, (x, y, z) in space.items()))
    for name in ("a.bin", "a.vec"):
        with mock.patch("glotlab.data.compression.BLOCK", block):
            words, found = vectors.read(folder / name)
        assert (words, found.tolist()) == (list(space), values.tolist())


@pytest.fixture
def archive(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as zipped:
        for name in ("top/one/x.txt", "top/one_more/y.txt", "top/two/../../../../out.txt"):
            zipped.writestr(name, "word " * 100)
    return tmp_path / "a.zip"


def test_only_the_named_member_is_unpacked(archive, tmp_path):
    assert unpack(archive, "top/one", tmp_path / "to") == [tmp_path / "to/top/one/x.txt"]


def test_an_archive_cannot_write_outside_its_folder(archive, tmp_path):
    folder = tmp_path / "deep/inside/here/to"
    unpack(archive, "top", folder)
    written = list(tmp_path.rglob("*.txt"))
    assert len(written) == 3
    assert all(path.is_relative_to(folder) for path in written)


def test_bad_archives_are_refused_before_anything_is_written(archive, tmp_path):
    with pytest.raises(UserError, match="1,500 bytes, over the limit of 1,000"):
        unpack(archive, "top", tmp_path / "to", limit=1000)
    with pytest.raises(UserError, match=r"no member 'one'.*top/one/x\.txt"):
        unpack(archive, "one", tmp_path / "to")
    with pytest.raises(UserError, match="cannot be read as a zip file"):
        unpack(saved(tmp_path, "b.zip", "<html>"), "top", tmp_path / "to")
    assert not (tmp_path / "to").exists()


@pytest.mark.parametrize(
    "content",
    [
        "word\t1\nnan\t0\n",
        "\ufeffword 1\r\n\r\nnan 0",
        "Gold\nWord;Label\nword;1\nnan;0.0\n",
        "My gold\n\nword;1,0\nnan;0,0\n",
        "changed,note,word\n1,sure,word\n0,,nan\n",
        "word\t1\nnan\t0\nTotal\t1\n",
        "word,stable\nword,0\nnan,1\n",
        "Unchanged;Word\n0;word\n1,0;nan\n",
        "word,stable,changed\nword,0,1\nnan,1,0\n",
    ],
)
def test_gold_labels_as_people_save_them(tmp_path, content):
    assert read_gold({"binary": [saved(tmp_path, "gold.txt", content)]}) == [
        {"word_a": "word", "word_b": "word", "changed": True},
        {"word_a": "nan", "word_b": "nan", "changed": False},
    ]


@pytest.mark.parametrize(
    ("last", "words"), [("Total\t0.75", 2), ("Mean\t0.38", 2), ("total\t0.1", 3)]
)
def test_total_is_a_word_unless_it_sums_up_the_others(tmp_path, last, words):
    file = saved(tmp_path, "gold.txt", f"a\t0.5\nb\t0.25\n{last}\n")
    assert len(read_gold({"graded": [file]})) == words


@pytest.mark.parametrize(
    ("part", "content", "message"),
    [
        ("binary", "a\t1\nb\t0.4\n", ":2: expected 0 or 1"),
        ("binary", "a\t1\na\t0\n", ":2: 'a' was given another value"),
        ("binary", "word,constant\na,1\n", ":1: expected a column called 'binary' or 'changed'"),
        ("binary", "word,stable\na,2\n", ":2: expected 0 or 1, not '2'"),
        ("binary", "token,stable\na,1\n", ":1: expected 0 or 1"),
        ("graded", "word,similarity\na,0.9\n", ":1: expected a column called 'graded'"),
        ("graded", "word,stable\na,0.9\n", ":1: expected a column called 'graded'"),
        ("graded", "a\tmuch\n", ":1: expected a number"),
        ("stable", "Word\na\n", ":1: a list of words has no header"),
        ("graded", "a,0,4\n", ":1: expected one or two words"),
        ("changed", "a\t1\n", ":1: expected one or two words"),
    ],
)
def test_bad_gold_is_refused(tmp_path, part, content, message):
    with pytest.raises(UserError, match=message):
        read_gold({part: [saved(tmp_path, "gold.txt", content)]})


@pytest.mark.shared
def test_the_real_gold_files_have_their_published_sizes():
    ukus = CORPORA / "shift/ukus"
    found = {
        "ukus": {"stable": [ukus / "dict_similar.txt"], "changed": [ukus / "dict_dissimilar.txt"]}
    }
    for language in ("english", "german", "latin", "swedish"):
        truth = CORPORA / "shift/semeval" / language / "truth"
        found[language] = {part: [truth / f"{part}.txt"] for part in ("binary", "graded")}
    labels = {name: [row["changed"] for row in read_gold(files)] for name, files in found.items()}
    assert {name: (len(rows), sum(rows)) for name, rows in labels.items()} == {
        "ukus": (145, 78),
        "english": (37, 16),
        "german": (48, 17),
        "latin": (40, 26),
        "swedish": (31, 8),
    }


def test_a_folder_of_vectors_may_hold_the_litter_of_windows(tmp_path):
    (folder := tmp_path / "vectors").mkdir()
    (folder / "a.vec").write_text("cat 1 2\ndog 3 4\n")
    (folder / "desktop.ini").write_text("[.ShellClassInfo]\n")
    workspace = Workspace(tmp_path)
    ready_made.run(ReadVectors(file=Input(path=folder, key="")), workspace)
    assert workspace.facts["vocabulary"] == 2
