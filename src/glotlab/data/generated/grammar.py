"""The one grammar and lexicon behind all generated languages. It knows meanings, not sounds.

Every noun has verbs, adjectives and neighbouring nouns of its own, so that its meaning shows
in the company it keeps. Frequencies follow Zipf's law.
"""

import random
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, TypeVar

Item = TypeVar("Item")


class Concept(NamedTuple):
    tag: str  # its part of speech, as a UPOS tag
    rank: int  # by frequency, within its part of speech


def _concepts(tag: str, count: int) -> list[Concept]:
    return [Concept(tag, rank) for rank in range(count)]


NOUNS, VERBS, ADJECTIVES = _concepts("NOUN", 120), _concepts("VERB", 50), _concepts("ADJ", 48)
NAMES, NUMERALS, ADPOSITIONS = _concepts("PROPN", 90), _concepts("NUM", 40), _concepts("ADP", 5)
LEXICON = NOUNS + VERBS + ADJECTIVES + NAMES + NUMERALS + ADPOSITIONS
# Adjectives that judge; the others only describe.
JUDGEMENTS = {"positive": ADJECTIVES[40:44], "negative": ADJECTIVES[44:48]}
ENTITY_TYPES = ("PER", "LOC", "ORG")


class Phrase(NamedTuple):
    """A noun phrase, or a name of one or two words."""

    heads: tuple[Concept, ...]
    plural: bool = False
    adjective: Concept | None = None
    numeral: Concept | None = None
    attached: "tuple[Concept, Phrase] | None" = None  # an adposition and its object

    @property
    def entity(self) -> str | None:
        head = self.heads[0]
        return ENTITY_TYPES[head.rank % len(ENTITY_TYPES)] if head.tag == "PROPN" else None


class Clause(NamedTuple):
    subject: Phrase
    verb: Concept
    past: bool
    object: Phrase | None


class Company(NamedTuple):
    verbs: list[Concept]
    adjectives: list[Concept]
    nouns: list[Concept]


@cache
def company(head: Concept) -> Company:
    rng = random.Random(f"company {head.tag} {head.rank}")
    return Company(rng.sample(VERBS, 3), rng.sample(ADJECTIVES[:40], 3), rng.sample(NOUNS, 4))


def sample_clause(rng: random.Random, polarity: str | None = None, names: float = 0.15) -> Clause:
    """One clause. With a `polarity`, it judges its subject; `names` is the share of names."""
    noun = _zipf(rng, NOUNS)
    subject = _phrase(rng, noun, 0 if polarity else names)
    if polarity:
        subject = subject._replace(adjective=rng.choice(JUDGEMENTS[polarity]))
    if rng.random() < 0.35:
        inner = _phrase(rng, rng.choice(company(noun).nouns), names)
        subject = subject._replace(attached=(rng.choice(ADPOSITIONS), inner))
    patient = _phrase(rng, rng.choice(company(noun).nouns), names) if rng.random() < 0.8 else None
    return Clause(subject, rng.choice(company(noun).verbs), rng.random() < 0.4, patient)


def _phrase(rng: random.Random, noun: Concept, names: float) -> Phrase:
    if rng.random() < names:
        name = _zipf(rng, NAMES)
        same_type = NAMES[name.rank % len(ENTITY_TYPES) :: len(ENTITY_TYPES)]
        return Phrase((name, rng.choice(same_type)) if rng.random() < 0.3 else (name,))
    plural = rng.random() < 0.5
    return Phrase(
        (noun,),
        plural,
        adjective=rng.choice(company(noun).adjectives) if rng.random() < 0.5 else None,
        numeral=_zipf(rng, NUMERALS) if plural and rng.random() < 0.2 else None,
    )


def _zipf(rng: random.Random, items: Sequence[Item]) -> Item:
    return rng.choices(items, [1 / (rank + 10) for rank in range(len(items))])[0]
