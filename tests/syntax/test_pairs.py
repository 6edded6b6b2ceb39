import gzip
import hashlib
import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glotlab.cells.job import Input
from glotlab.cells.workspace import Workspace
from glotlab.data.formats import pairs
from glotlab.data.inspection import inspect
from glotlab.errors import UserError
from glotlab.studies.syntax import pair_sets, stimuli
from glotlab.studies.syntax.cell_tables import read_pair_set
from glotlab.studies.syntax.contrast import contrast, with_full_stop
from glotlab.studies.syntax.jobs import ReadPairs
from tests.support.places import CORPORA

A, B, C, D = "the dog, I see, runs", "the dog, I see, run", "die Bären sind da", "die Bären ist da"
SAVED = {
    "plain.tsv": f"{A}\t{B}\n{C}\t{D}",
    "clams.txt": f"True\t{A}\nFalse\t{B}\nTrue\t{C}\nFalse\t{D}\n",
    "label-last.tsv": f"{A}\tTrue\n{B}\tFalse\n{C}\tTrue\n{D}\tFalse\n",
    "labelled.csv": f'label,sentence\nTRUE,"{A}"\nFALSE,"{B}"\nTRUE,{C}\nFALSE,{D}\n',
    "windows.csv": f"\ufeffMy pairs;\r\n\r\nBad;Good\r\n{B};{A}\r\n;\r\n{D};{C} \r\n",
    "reversed.csv": f"Ungrammatical sentence;Grammatical sentence\n{B};{A}\n{D};{C}\n",
    "wrong.csv": f"Sentence wrong;Sentence right\n{B};{A}\n{D};{C}\n",
    "blimp.jsonl": "".join(
        json.dumps({"sentence_good": good, "sentence_bad": bad, "pairID": 0}) + "\n"
        for good, bad in [(A, B), (C, D)]
    ),
}


def saved(folder, name, text):
    (folder / name).write_bytes(text.encode())
    return folder / name


def gather(folder, text, **changes):
    file = Input(path=saved(folder, "pairs.tsv", text), key="")
    job = ReadPairs(**{"files": [(None, file)], "agreement": False, "sample": None} | changes)
    pair_sets.run(job, Workspace(folder))
    return read_pair_set(folder).to_pylist()


@pytest.mark.parametrize("name", SAVED)
def test_every_layout_gives_the_same_pairs_and_is_recognised(name, tmp_path):
    path = saved(tmp_path, name, SAVED[name])
    assert [pair[:2] for pair in pairs.read(path)] == [(A, B), (C, D)]
    assert inspect(path) == {
        "format": "pairs",
        "items": 2,
        "words": 18,
        "labels": {},
        "identical": 0,
    }


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("reviews.tsv", "True\ta fine film\nFalse\tnever again\n", "table"),
        ("reviews.csv", "label,text\n1,a fine film\n0,a dull film\n", "table"),
        ("prose.txt", "it rains, it rains\nit pours, it pours\n", "text"),
    ],
)
def test_other_files_are_not_taken_for_pairs(name, text, expected, tmp_path):
    assert not pairs.looks_like(saved(tmp_path, name, text))
    if name != "reviews.tsv":  # whose columns would have to be named
        assert inspect(tmp_path / name)["format"] == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("True\ta b\nTrue\ta c\nFalse\ta d\n", r":2: expected a row that starts with 'False'"),
        ("True\ta b\nFalse\ta c\nTrue\ta d\n", r":3: this sentence has no 'False'"),
        ("a b\ta c\na d\t\n", r":2: this pair lacks"),
        ("a b\ta c\na d\ta e\ta f\n", r":2: expected 2 columns"),
        ("richtig\tfalsch\na b\ta c\n", r":1: this row looks like a header"),
        ("Der falsche Satz\tDer gute Satz\nDer ist.\tDer sind.\n", r":1: this row looks like a"),
        ("Falscher Satz\tGuter Satz\ner ist da\ter sind da\n", r":1: this row looks like a"),
        ("the one (wrong)\tthe one (ok)\nthe a\tthe b\n", r":1: this row looks like a header"),
        ("bad\tconstruction\na b\tsimple\n", r":1: this row looks like a header"),
        ("True\ta b\rFalse\ta c\r", r":1: its lines end with CR alone"),
        ("one sentence\nanother\n", r":1: expected two columns"),
        ("good\tbad\n", "no pairs"),
    ],
)
def test_a_faulty_file_is_refused_with_its_line(text, message, tmp_path):
    with pytest.raises(UserError, match=message):
        pairs.read(saved(tmp_path, "pairs.tsv", text))


@given(
    st.lists(
        st.lists(st.sampled_from(["null", "NA", "é", "a,", "=1", "x;"]), min_size=1), min_size=1
    )
)
def test_sentences_come_back_as_written(tmp_path_factory, sentences):
    expected = [(" ".join([*words, "is"]), " ".join([*words, "are"])) for words in sentences]
    text = "good\tbad\n" + "".join(f"{good}\t{bad}\n" for good, bad in expected)
    rows = gather(tmp_path_factory.getbasetemp(), text)
    assert [(row["good"], row["bad"]) for row in rows] == expected


def test_a_sample_is_whole_pairs_and_part_of_any_larger_sample(tmp_path):
    text = "".join(f"True\tdog {n} runs\nFalse\tdog {n} run\n" for n in range(5))
    two, four = (gather(tmp_path, text, sample=size) for size in (2, 4))
    assert len(two) == 2
    assert all(row["good"] == row["bad"] + "s" and row in four for row in two)


def test_an_agreement_pair_must_differ_in_one_word(tmp_path):
    text = "True\tthe author is tall and is old\nFalse\tthe author is tall and were happy\n"
    with pytest.raises(UserError, match=r"pairs.tsv:1: .* exactly one word"):
        gather(tmp_path, text, agreement=True)


@pytest.mark.parametrize(
    ("good", "bad", "expected"),
    [
        ("Ann helps herself.", "Ann helps himself.", ("Ann helps ", "herself", "himself")),
        ("Dogs bark", "Dog bark", ("", "Dogs", "Dog")),
        ("who came?", "who came.", ("who ", "came?", "came.")),
        ("no one ever", "the two ever", None),
        ("it is", "it is not", None),
    ],
)
def test_the_contrast_is_the_one_differing_word(good, bad, expected):
    assert contrast(good, bad) == expected


def test_a_full_stop_is_added_only_to_a_pair_without_one():
    assert with_full_stop("it is", "it are") == ("it is .", "it are .")
    assert with_full_stop('"Is it?"', '"Are it?"') == ('"Is it?"', '"Are it?"')


@pytest.fixture(scope="module")
def frequent():
    return list(stimuli.frequent_verb_pairs())


def test_the_frequent_verb_set_has_its_known_size_and_checksum(frequent):
    sizes = [120, 1440, 600, 400, 18720, 9600, 18240, 18240, 18240, 18240]
    assert list(Counter(pair.construction for pair in frequent).values()) == sizes
    short = [pair for pair in frequent if pair.construction == "vp_coord"]
    text = "".join(f"True\t{pair.good}\nFalse\t{pair.bad}\n" for pair in short)
    assert hashlib.sha256(text.encode()).hexdigest().startswith("12ef4d284592e5ecdeb062ac48b8ad15")


def test_the_subjects_number_is_that_of_the_right_verb(frequent):
    for pair in frequent[::11]:
        found = contrast(pair.good, pair.bad)
        _, number, _ = stimuli.describe(pair.construction, found)
        assert found.good.endswith("s") == (number == "singular"), pair


@pytest.mark.parametrize(
    ("construction", "start", "expected"),
    [
        ("prep", "the authors near the taxi driver", ("author", "plural", "mismatching")),
        (
            "obj_rel_within",
            "the shows that the taxi drivers",
            ("taxi driver", "plural", "matching"),
        ),
        ("sent_comp", "the bankers knew the pilot", ("pilot", "singular", "mismatching")),
        (
            "long_vp_coord",
            "the pilot likes to watch television shows and",
            ("pilot", "singular", "none"),
        ),
        ("prep", "die Kinder vor dem Haus", None),
    ],
)
def test_subjects_and_attractors_follow_from_the_nouns(construction, start, expected):
    assert stimuli.describe(construction, contrast(f"{start} is", f"{start} are")) == expected


@pytest.mark.shared
def test_the_frequent_verb_set_equals_the_reference_copy(frequent):
    folder = CORPORA / "syntax-pairs/marvin-linzen-frequent-verbs"
    expected = b"".join(
        gzip.decompress(file.read_bytes())
        for name in dict.fromkeys(pair.construction for pair in frequent)
        for kind in ("", "_anim", "_inanim")
        for file in folder.glob(f"{name}{kind}.txt.gz")
    )
    assert "".join(f"True\t{p.good}\nFalse\t{p.bad}\n" for p in frequent).encode() == expected


@pytest.mark.shared
@pytest.mark.parametrize(
    "name", ["blimp/anaphor_number_agreement.jsonl.gz", "clams-de/vp_coord.txt.gz"]
)
def test_real_files_are_read_whole(name):
    path = CORPORA / "syntax-pairs" / name
    lines = len(gzip.decompress(path.read_bytes()).splitlines())
    summary = inspect(path)
    assert (summary["format"], summary["items"]) == ("pairs", lines // (1 + ("clams" in name)))
