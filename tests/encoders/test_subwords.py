import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from glotlab.data.examples import Example
from glotlab.encoders.sequences import Sequences
from glotlab.encoders.subwords import NO_LABEL, Subwords
from tests.support.encoders import make_tokenizer


def subwords(kind):
    tokenizer = make_tokenizer(kind)
    return Subwords(tokenizer.backend_tokenizer, tokenizer.unk_token_id, longest_input=128)


BERT, XLMR = subwords("bert"), subwords("xlm-roberta")


def windows(cutter, words, max_length=128):
    return cutter.windows(
        {0: Example.sentence(words, list(map(str, range(len(words)))))}, max_length
    )


def spelt(cutter, window):
    return [cutter.tokenizer.id_to_token(piece) for piece in window.pieces]


def test_a_word_without_subwords_keeps_its_place():
    (window,) = windows(BERT, ["bada", "\u200b", "si"])
    assert spelt(BERT, window) == ["[CLS]", "ba", "##da", "[UNK]", "si", "[SEP]"]
    assert window.owners == [NO_LABEL, 0, 0, 1, 2, NO_LABEL]


def test_a_bare_word_start_marker_belongs_to_its_word():
    (window,) = windows(XLMR, ["Ω", "ba"])
    assert spelt(XLMR, window) == ["<s>", "▁", "Ω", "▁ba", "</s>"]
    assert Sequences.of([window], "first").units.tolist() == [NO_LABEL, 0, NO_LABEL, 1, NO_LABEL]


def test_a_special_token_in_the_text_is_only_text():
    (window,) = windows(BERT, ["[SEP]"])
    assert spelt(BERT, window).count("[SEP]") == 1


def test_a_long_sentence_is_shared_evenly_between_windows():
    assert [len(window.labels) for window in windows(BERT, ["ba"] * 9, max_length=10)] == [5, 4]


def test_a_long_text_is_cut_and_an_empty_one_kept():
    texts = {3: Example("ba " * 20, None, ["good"]), 5: Example("", None, ["bad"])}
    long, empty = BERT.windows(texts, max_length=8)
    assert spelt(BERT, long) == ["[CLS]", *["ba"] * 6, "[SEP]"]
    assert (empty.item, empty.labels) == (5, ["bad"])


def test_byte_level_words_get_the_space_before_them():
    vocabulary = {piece: index for index, piece in enumerate(["<s>", "a", "b", "Ġ", "Ġa", "Ġb"])}
    tokenizer = Tokenizer(models.BPE(vocabulary, [("Ġ", "a"), ("Ġ", "b")]))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.post_processor = processors.RobertaProcessing(("<s>", 0), ("<s>", 0))
    cutter = Subwords(tokenizer, unknown=0, longest_input=16)
    assert spelt(cutter, windows(cutter, ["a", "b"])[0]) == ["<s>", "Ġa", "Ġb", "<s>"]


def test_fragmentation_of_a_worked_example():
    sentences = [Example.sentence(["bada", "si", "."], "XXX"), Example.sentence(["é"], "X")]
    assert BERT.fragmentation(sentences) == {
        "avg_tokens": 2.5,
        "split_words_pct": 25,
        "unknown_pct": 20,
        "measured_words": 4,
        "unknown_words": 1,
        "heavily_split_words": 0,
    }
    found = XLMR.fragmentation([Example("bada si.", None, [""])])
    assert list(found.values()) == pytest.approx([6, 100 / 3, 0, 3, 0, 0])
    long_words = [Example("badasi badasiku", None, [""])] * 2  # of three and four syllables
    assert BERT.fragmentation(long_words)["heavily_split_words"] == 2


def test_an_accent_is_cut_alike_in_either_unicode_form():
    vocabulary = {piece: index for index, piece in enumerate(["?", "a", "b", "caf\u00e9"])}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, "?"))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    cutter = Subwords(tokenizer, unknown=0, longest_input=16)
    assert windows(cutter, ["cafe\u0301", "caf\u00e9"])[0].pieces == [3, 3]


@given(
    st.sampled_from([BERT, XLMR]),
    st.lists(st.text("abd Ω\u200b.", max_size=14), min_size=1, max_size=25),
    st.integers(3, 20),
)
def test_every_word_has_exactly_one_unit(cutter, words, max_length):
    data = Sequences.of(windows(cutter, words, max_length), "first")
    assert data.lengths.max() <= max_length
    assert data.units[data.units != NO_LABEL].tolist() == list(range(len(words)))
    assert data.labels.tolist() == list(map(str, range(len(words))))
