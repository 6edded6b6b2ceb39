import pytest
from hypothesis import given
from hypothesis import strategies as st
from seqeval.metrics import f1_score
from seqeval.metrics.sequence_labeling import get_entities

from glotlab.data.formats.bio import as_iob2
from glotlab.stats.entities import entities, entity_counts, entity_f1
from glotlab.studies.metaxl.scoring import f1

TAGS = st.sampled_from(["O", *(f"{p}-{kind}" for p in "BIES" for kind in ("LOC", "WORK-ART"))])
SENTENCES = st.lists(st.lists(st.tuples(TAGS, TAGS), min_size=1, max_size=8), min_size=1)


@pytest.mark.filterwarnings("ignore:.*ill-defined")
@given(SENTENCES)
def test_agrees_with_seqeval(sentences):
    gold, predicted = ([[pair[side] for pair in pairs] for pairs in sentences] for side in (0, 1))
    assert entity_f1(gold, predicted) == pytest.approx(f1_score(gold, predicted))


@given(st.lists(TAGS, max_size=12))
def test_reading_as_iob2_keeps_the_entities(tags):
    expected = [(kind, start, last + 1) for kind, start, last in get_entities(tags)]
    assert entities(as_iob2(tags)) == entities(tags) == expected
    assert sum(tag[0] == "B" for tag in as_iob2(tags)) == len(expected)


def test_an_entity_may_open_with_i():
    assert entity_f1([["B-LOC", "I-LOC", "O"]], [["I-LOC", "I-LOC", "O"]]) == 1


def test_an_entity_ends_with_its_sentence():
    counts = entity_counts([["B-PER"], ["I-PER", "B-LOC"]], [["B-PER"], ["O", "B-ORG"]])
    assert counts[..., 0].tolist() == [[1, 1, 1], [0, 2, 1]]


def test_sentiment_is_scored_on_the_positive_class():
    gold = [["positive"], ["positive"], ["negative"], ["negative"], ["negative"]]
    assert f1("sentiment", gold, [["positive"]] * 5) == pytest.approx(4 / 7)
    assert f1("sentiment", gold, [["negative"]] * 5) == 0


def test_other_classes_are_averaged_over_those_in_the_gold():
    assert f1("sentiment", ["a", "a", "b"], ["a", "z", "b"]) == pytest.approx((2 / 3 + 1) / 2)
