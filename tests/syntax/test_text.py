import gzip
from fractions import Fraction

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.plain_syntax import as_columns
from glotlab.cells.job import Input
from glotlab.cells.workspace import Workspace
from glotlab.errors import UserError
from glotlab.studies.syntax import prepare, words
from glotlab.studies.syntax.jobs import Prepare
from glotlab.studies.syntax.settings import Reading
from glotlab.studies.syntax.streams import Stream, Windows
from glotlab.studies.syntax.vocabulary import Vocabulary

WIKITEXT = " \n = The Cat = \n \n The cat sat . It cost 3 @.@ 5 in the U.S. today ! \n"


def prepared(folder, text, name="text.txt", *, listed=None, size=100, dev=True, **reading):
    """The training stream as words, the dev stream as words, and the recorded facts."""
    if text is not None:
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    (folder / "list.txt").write_text("\n".join((listed or "").split()))
    file = Input(path=folder / name, key="")
    job = Prepare(
        train=[file],
        dev=[file] if dev else [],
        dev_share=0.25,
        reading=Reading(**reading),
        word_list=listed and Input(path=folder / "list.txt", key=""),
        commonest=size,
    )
    workspace = Workspace(folder)
    prepare.run(job, workspace)
    known = Vocabulary.load(folder).words
    streams = (Stream.load(folder, split).ids for split in ("train", "dev"))
    return *(" ".join(known[index] for index in ids) for ids in streams), workspace.facts


def stream_of(lengths):
    """Every word has an id of its own, and the end mark is 0."""
    numbers = iter(range(1, sum(lengths) + 1))
    ids = np.array([i for length in lengths for i in [*(next(numbers) for _ in range(length)), 0]])
    return Stream(ids, np.flatnonzero(ids == 0))


@pytest.mark.parametrize(("numerals", "numeral"), [(False, "<unk>"), (True, "<num>")])
def test_tokenised_text_is_cut_at_stops_and_mapped_to_the_list(numerals, numeral, tmp_path):
    listed = "the cat sat . it in u.s. = ! <num> <unk> <eos>"
    train, _, facts = prepared(tmp_path, WIKITEXT, listed=listed, numerals=numerals)
    assert train == (
        f"= the cat = <eos> the cat sat . <eos> it <unk> {numeral} <unk> {numeral} in the u.s. "
        "<unk> ! <eos>"
    )
    assert (facts["train_words"], facts["train_sentences"]) == (18, 3)
    assert Vocabulary.load(tmp_path).words == listed.split()


def test_untokenised_text_has_its_punctuation_split_off(tmp_path):
    train, _, _ = prepared(tmp_path, 'Sie sagt: "Es kostet 3,50, z.B. hier." Geht\'s (gut)? Ja')
    assert train == (
        'sie sagt : " es kostet 3,50 , z.b. hier . " <eos> geht\'s ( gut ) ? <eos> ja <eos>'
    )


def test_only_a_newline_ends_a_line(tmp_path):
    train, _, _ = prepared(tmp_path, "a\u2028b\nc\u0085d\ne\rf\n", split_sentences=False)
    assert train == "a b <eos> c d <eos> e f <eos>"


def test_parquet_gzip_and_windows_files_give_the_plain_files_stream(tmp_path, monkeypatch):
    expected = prepared(tmp_path, WIKITEXT)
    monkeypatch.setattr(prepare, "BLOCK", 4)
    rows = [line if line.strip() else "" for line in WIKITEXT.splitlines(keepends=True)]
    pq.write_table(pa.table({"text": rows}), tmp_path / "train.parquet")
    windows = ("\ufeff" + WIKITEXT.replace("\n", "\r\n")).encode()
    assert prepared(tmp_path, None, "train.parquet") == expected
    assert prepared(tmp_path, gzip.compress(windows), "text.txt.gz") == expected


def test_a_built_vocabulary_comes_from_the_training_part_alone(tmp_path):
    text = "null null nan\n" * 6 + "rare nan\n" + "late late late null\n"
    train, dev, _ = prepared(tmp_path, text, size=2, dev=False)
    assert Vocabulary.load(tmp_path).words == ["null", "nan", "<unk>", "<eos>"]
    assert (train.count("<eos>"), dev) == (7, "<unk> <unk> <unk> null <eos>")


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("\n \n", {}, "there is no text"),
        ("Bär".encode("latin-1"), {}, "text.txt:1: this is not UTF-8"),
        ("der Hund bellt .", {"listed": "the dog ."}, "75% of the words .*vocabulary: 30000"),
        ("one sentence only", {"dev": False}, "too few sentences"),
    ],
)
def test_a_text_that_cannot_serve_is_refused(text, options, message, tmp_path):
    with pytest.raises(UserError, match=message):
        prepared(tmp_path, text, **options)


@given(st.text('ab1.,!"() \u00a0', max_size=40))
def test_splitting_loses_and_invents_nothing(text):
    found = words.split_punctuation(text)
    marked = words.mark_sentences(found)
    assert "".join(found) == "".join(text.split())
    assert [word for word in marked if word != words.END] == found
    assert f"{words.END} {words.END}" not in " ".join(marked)


def test_test_sentences_are_split_as_the_vocabulary_expects():
    known = "<unk> <eos> can 't l' auteur herself . u.s. The"
    vocabulary = Vocabulary(known.split())
    assert vocabulary.split("L'auteur can't U.S. herself.") == (
        ["l'", "auteur", "can", "'t", "u.s.", "herself", "."]
    )
    cased = Vocabulary(known.split(), lower_case=False, capitalise=True)
    assert cased.encode("the Auteur") == [9, 0]


@given(st.lists(st.integers(1, 3), min_size=40, max_size=80), st.floats(0.75, 1), st.integers(1, 5))
def test_slices_are_whole_sentences_whose_overlap_is_as_recorded(lengths, share, count):
    stream = stream_of(lengths)
    size = int(share * stream.words)
    slices = [stream.cut(size, Fraction(index, count)) for index in range(count)]
    contents = []
    for index, part in enumerate(slices):
        ids = np.roll(stream.ids, -part.first_token)[: part.tokens]
        contents.append(set(ids) - {0})
        assert stream.ids[part.first_token - 1] == ids[-1] == 0
        assert size - 3 < len(contents[-1]) == part.words <= size
        assert 0 <= index * stream.words // count - (ids[0] - 1) < 3
        counts = np.bincount(ids, minlength=stream.words + 1)
        assert (stream.counts(part, stream.words + 1) == counts).all()
        assert stream.overlap(slices[0], part) == len(contents[0] & contents[-1])


def test_windows_are_those_of_the_stream_in_columns_even_where_it_wraps():
    stream = stream_of([3, 2, 4] * 8)
    part = stream.cut(54, Fraction(1, 2))
    expected = as_columns([0, *np.roll(stream.ids, -part.first_token)[: part.tokens]], 5).numpy()
    windows = Windows(stream, part, columns=5, window=4)
    found = [windows.at(index) for index in range(len(windows))]
    assert (np.concatenate([window[:-1] for window in found]) == expected[:-1]).all()
    assert (np.concatenate([window[1:] for window in found]) == expected[1:]).all()


def test_a_slice_that_cannot_be_cut_is_refused():
    with pytest.raises(UserError, match="asks for 11 words, but the training text has 10"):
        stream_of([5, 5]).cut(11)
    with pytest.raises(UserError, match="too long"):
        stream_of([100]).cut(50)
