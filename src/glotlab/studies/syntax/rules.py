"""The names of the scoring rules. The first of each kind is its default."""

from typing import Final, Literal, get_args

WHOLE_SENTENCE: Final = "whole_sentence"
TARGET_WORD: Final = "target_word_given_prefix"
BOTH_SIDES: Final = "masked_both_sides"
PREFIX_ONLY: Final = "masked_prefix_only"
ONE_PIECE: Final = "masked_piece"

CausalRule = Literal["whole_sentence", "target_word_given_prefix"]
MaskedRule = Literal["masked_both_sides", "masked_prefix_only", "masked_piece"]
CAUSAL_RULES: tuple[str, ...] = get_args(CausalRule)
MASKED_RULES: tuple[str, ...] = get_args(MaskedRule)
