import random

import pytest

from glotlab.cells.job import Input
from glotlab.cells.workspace import Workspace
from glotlab.data import read
from glotlab.data.examples import Example, read_examples, recurs_in
from glotlab.data.generated.grammar import sample_clause
from glotlab.data.generated.languages import LANGUAGES
from glotlab.data.jobs import Portion, Read
from glotlab.errors import UserError


def examples(tmp_path, rows, **options):
    file = tmp_path / "a.csv"
    file.write_text("label,text\n" + "".join(f"{label},{text}\n" for label, text in rows))
    read.run(Read(format="table", files=[Input(path=file, key="")], **options), Workspace(tmp_path))
    return read_examples(tmp_path)


def test_one_file_is_split_with_no_text_on_two_sides(tmp_path):
    rows = [(index % 2, f"text {index % 500}") for index in range(1000)]
    texts = {}
    for split in ("train", "dev", "test"):
        portion = Portion(split=split, dev_share=0.1, test_share=0.2, seed=0)
        texts[split] = [example.text for example in examples(tmp_path, rows, portion=portion)]
    assert [len(part) for part in texts.values()] == pytest.approx([700, 100, 200], abs=40)
    assert sum(map(len, texts.values())) == 1000
    assert sum(len(set(part)) for part in texts.values()) == 500


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["1", "0"], ["positive", "negative"]),
        (["POS", "Neg"], ["positive", "negative"]),
        (["1", "-1"], ["positive", "negative"]),
        (["1", "2"], ["1", "2"]),  # here 1 may well be the bad one
    ],
)
def test_the_usual_names_of_polarity_are_unified(tmp_path, names, expected):
    found = examples(tmp_path, zip(names, "ab", strict=True), polarity=True)
    assert [example.labels[0] for example in found] == expected


def test_a_renaming_must_cover_every_label(tmp_path):
    rows = [("good", "a"), ("meh", "b")]
    assert examples(tmp_path, rows, labels={"good": "+", "meh": "-"})[1].labels == ["-"]
    with pytest.raises(UserError, match=r"a\.csv.*meh"):
        examples(tmp_path, rows, labels={"good": "+"})


def test_an_empty_corpus_is_refused(tmp_path):
    with pytest.raises(UserError, match=r"a\.csv: there are no examples"):
        examples(tmp_path, [])


def test_a_text_recurs_whatever_its_spacing_or_unicode_form():
    test = [Example(text, None, [""]) for text in ("caf\u00e9  au\nlait", "café noir")]
    assert recurs_in(test, [Example("cafe\u0301 au lait", None, [""])]) == [True, False]


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_in_a_generated_language_only_the_verb_shows_agreement(language):
    rng = random.Random(0)
    for clause in (sample_clause(rng) for _ in range(50)):
        pairs = zip(language.say(clause), language.say(clause, agree=False), strict=True)
        differing = [right.tag for right, wrong in pairs if right != wrong]
        assert differing == ([] if language.type == "isolating" else ["VERB"])
