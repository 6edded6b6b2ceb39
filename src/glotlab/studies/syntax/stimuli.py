"""The templates and words of Marvin and Linzen (2018), with the frequent verbs of the paper.

The word lists are those kept with CLAMS (Mueller et al. 2020). A word's forms are
(singular, plural).
"""

from collections.abc import Iterator
from itertools import permutations, product

from glotlab.data.formats.pairs import Pair
from glotlab.studies.syntax.contrast import Contrast

Forms = tuple[str, str]
NUMBERS = (0, 1)  # singular and plural, as places in `Forms`
IRREGULAR = {"is": "are", "was": "were", "has": "have"}


def _nouns(names: str) -> list[Forms]:
    return [(name, f"{name}s") for name in names.split(", ")]


def _verbs(phrases: str) -> list[Forms]:
    return [(phrase, _plural(phrase)) for phrase in phrases.split(", ")]


def _plural(phrase: str) -> str:
    verb, *rest = phrase.split()
    return " ".join([IRREGULAR.get(verb, verb.removesuffix("s")), *rest])


PEOPLE = _nouns(
    "author, pilot, surgeon, farmer, manager, customer, officer, teacher, senator, consultant"
)
THINGS = _nouns("movie, book, game, song, picture, painting, novel, poem, show")
OTHERS = _nouns(
    "guard, chef, architect, skater, dancer, minister, taxi driver, assistant, executive, parent"
)
SPEAKERS = _nouns("mechanic, banker")
OF_PEOPLE = _verbs("is tall, is old, was happy, was thoughtful, has children, has time")
OF_THINGS = _verbs("is good, is new, was colorful, was expensive, has feeling, has sincerity")
FEELINGS = _verbs("likes, admires, hates, loves")
LONG = _verbs(
    "knows many different foreign languages, likes to watch television shows, is twenty three "
    "years old, enjoys playing tennis with colleagues, writes in a journal every day"
)
REPORTS = ("said", "thought", "knew")
KINDS = (
    (
        PEOPLE,
        OF_PEOPLE,
        ("next to", "behind", "in front of", "near", "to the side of", "across from"),
    ),
    (THINGS, OF_THINGS, ("from", "by")),
)
NOUNS = {
    form.split()[-1]: (forms[0], name)
    for forms in (*PEOPLE, *THINGS, *OTHERS, *SPEAKERS)
    for form, name in zip(forms, ("singular", "plural"), strict=True)
}
# In these the tested verb belongs to the second noun, and in the others to the first.
INNER_VERB = ("sent_comp", "obj_rel_within", "obj_rel_no_comp_within")
OUTER_VERB = (
    *("simple_agrmt", "vp_coord", "long_vp_coord", "prep", "subj_rel"),
    *("obj_rel_across", "obj_rel_no_comp_across"),
)


def frequent_verb_pairs() -> Iterator[Pair]:
    """Each wrong sentence is the right one with the tested verb in the other number."""
    for construction, before, verb, number, after in _frames():
        good, bad = (f"the {before} {verb[n]} {after}".strip() for n in (number, 1 - number))
        yield Pair(good, bad, construction)


def _frames() -> Iterator[tuple[str, str, Forms, int, str]]:
    """The construction, the words before the tested verb, that verb, its number, and the rest."""
    for n, noun, verb in product(NUMBERS, PEOPLE, OF_PEOPLE):
        yield "simple_agrmt", noun[n], verb, n, ""
    for n, m, speaker, said, noun, verb in product(
        NUMBERS, NUMBERS, SPEAKERS, REPORTS, PEOPLE, OF_PEOPLE
    ):
        yield "sent_comp", f"{speaker[m]} {said} the {noun[n]}", verb, n, ""
    for name, phrases in [("vp_coord", OF_PEOPLE), ("long_vp_coord", LONG)]:
        for n, noun, (first, verb) in product(NUMBERS, PEOPLE, permutations(phrases, 2)):
            yield name, f"{noun[n]} {first[n]} and", verb, n, ""
    for nouns, verbs, links in KINDS:
        for n, m, noun, link, other, verb in product(NUMBERS, NUMBERS, nouns, links, OTHERS, verbs):
            yield "prep", f"{noun[n]} {link} the {other[m]}", verb, n, ""
    for n, m, noun, feels, other, verb in product(
        NUMBERS, NUMBERS, PEOPLE, FEELINGS, OTHERS, OF_PEOPLE
    ):
        yield "subj_rel", f"{noun[n]} that {feels[n]} the {other[m]}", verb, n, ""
    relatives = [("obj_rel", " that"), ("obj_rel_no_comp", "")]
    for inner, (name, that), (nouns, verbs, _) in product((False, True), relatives, KINDS):
        for n, m, noun, other, feels, verb in product(
            NUMBERS, NUMBERS, nouns, OTHERS, FEELINGS, verbs
        ):
            if inner:
                yield f"{name}_within", f"{noun[m]}{that} the {other[n]}", feels, n, verb[m]
            else:
                yield f"{name}_across", f"{noun[n]}{that} the {other[m]} {feels[m]}", verb, n, ""


def describe(construction: str, found: Contrast) -> tuple[str, str, str] | None:
    """The subject, its number and the attractor, for a sentence of these templates and nouns."""
    nouns = [NOUNS[word] for word in found.prefix.split() if word in NOUNS]
    if construction in INNER_VERB:
        nouns.reverse()
    elif construction not in OUTER_VERB:
        return None
    if not nouns:
        return None
    (subject, number), *others = nouns
    # In long_vp_coord, the noun "shows" is not set against the subject.
    if not others or construction == "long_vp_coord":
        return subject, number, "none"
    return subject, number, "matching" if others[0][1] == number else "mismatching"
