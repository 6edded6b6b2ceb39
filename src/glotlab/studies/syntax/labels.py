"""What the report calls things."""

import math

from glotlab.studies.syntax import rules

CONSTRUCTION_NAMES = {
    "simple_agrmt": "simple",
    "sent_comp": "in a complement",
    "vp_coord": "short coordination",
    "long_vp_coord": "long coordination",
    "prep": "across a preposition",
    "subj_rel": "across a subject relative",
    "obj_rel_across": "across an object relative",
    "obj_rel_no_comp_across": "across one without 'that'",
    "obj_rel_within": "in an object relative",
    "obj_rel_no_comp_within": "in one without 'that'",
}
RULE_NAMES = {
    rules.WHOLE_SENTENCE: "whole sentence",
    rules.TARGET_WORD: "target word",
    rules.BOTH_SIDES: "both sides",
    rules.PREFIX_ONLY: "prefix only",
    rules.ONE_PIECE: "one piece",
}
GOAL_NAMES = {"human": "human accuracy (unverified)", "near_perfect": "99.99% accuracy"}
MOST_DIGITS = 100  # a larger number of words says only that accuracy hardly moved


def construction_name(name: str) -> str:
    return CONSTRUCTION_NAMES.get(name, name.replace("_", " "))


def system_name(model: str, scoring: str) -> str:
    return f"{model}, {RULE_NAMES.get(scoring, scoring)}"


def short(words: float) -> str:
    size, suffix = next((s for s in [(1e9, "B"), (1e6, "M"), (1e3, "k")] if words >= s[0]), (1, ""))
    return f"{words / size:.4g}{suffix}"


def word_count(log10: float) -> str:
    if math.isinf(log10):
        return "never"
    if log10 > MOST_DIGITS:
        return f"over 1e{MOST_DIGITS}"
    mantissa, _, carry = f"{10 ** (log10 % 1):.1e}".partition("e")
    return f"{mantissa}e{int(log10) + int(carry)}"
