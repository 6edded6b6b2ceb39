"""Nine generated languages, which say the grammar's clauses in four morphological types.

Languages of one type share word order and most of their affixes or vowel patterns. Languages of
one family, which cuts across the types, share more stems. All spell names and numerals alike.
"""

import random
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from glotlab.data.generated.grammar import LEXICON, Clause, Concept, Phrase

CONSONANTS, VOWELS = "bdfghklmnprstvz", "aeiou"
WORD_ORDER = {"isolating": "SVO", "agglutinative": "SOV", "fusional": "SVO", "introflexive": "VSO"}
SHARED_BY_ALL, SHARED_BY_FAMILY, SHARED_BY_TYPE = 0.15, 0.15, 0.85
MEANINGS = [
    *(
        f"NOUN{number}{case}"
        for number in ("", " plural")
        for case in ("", " accusative", " oblique")
    ),
    *(f"VERB{tense}{number}" for tense in ("", " past") for number in ("", " plural")),
    *("ADJ", "ADJ plural"),
]


class Word(NamedTuple):
    form: str
    tag: str  # UPOS
    concept: Concept | None = None  # None for a particle or punctuation
    entity: str = "O"  # BIO


@dataclass(frozen=True)
class Language:
    code: str
    type: str
    family: str
    pretrained: bool = True  # whether the demo's encoder sees it

    def say(self, clause: Clause, *, agree: bool = True) -> list[Word]:
        """The clause in this language. Without `agree`, the verb takes the wrong number."""
        parts = {
            "S": self._phrase(clause.subject, "nominative"),
            "V": self._inflect(
                clause.verb,
                past=clause.past,
                plural=self.type != "isolating" and clause.subject.plural == agree,
            ),
            "O": self._phrase(clause.object, "accusative") if clause.object else [],
        }
        return [word for role in WORD_ORDER[self.type] for word in parts[role]] + [
            Word(".", "PUNCT")
        ]

    def text(self, clause: Clause, *, agree: bool = True) -> str:
        return " ".join(word.form for word in self.say(clause, agree=agree))

    def _phrase(self, phrase: Phrase, case: str) -> list[Word]:
        if phrase.entity:
            words = [
                Word(self._stems[name].title(), name.tag, name, f"{place}-{phrase.entity}")
                for place, name in zip("BI", phrase.heads, strict=False)
            ]
        else:
            words = self._inflect(phrase.heads[0], plural=phrase.plural, case=case)
        if phrase.adjective:
            agrees = self.type in ("fusional", "introflexive")
            adjective = self._inflect(phrase.adjective, plural=agrees and phrase.plural)
            words = words + adjective if agrees else adjective + words
        if phrase.numeral:
            words = [Word(str(phrase.numeral.rank + 2), "NUM", phrase.numeral), *words]
        if phrase.attached:
            concept, inner = phrase.attached
            link, noun = (
                [Word(self._stems[concept][:3], "ADP", concept)],
                self._phrase(inner, "oblique"),
            )
            words = noun + link + words if self.type == "agglutinative" else words + link + noun
        return words

    def _inflect(
        self, concept: Concept, *, plural: bool, past: bool = False, case: str = "nominative"
    ) -> list[Word]:
        stem, tag = self._stems[concept], concept.tag
        marked = [name for name, on in [("past", past), ("plural", plural)] if on]
        features = marked if case == "nominative" else [*marked, case]
        fused = self._affixes[" ".join([tag, *features])]
        match self.type:
            case "isolating":  # a particle for each feature
                kind = "AUX" if tag == "VERB" else "DET"
                particles = [Word(self._affixes[f"{tag} {name}"], kind) for name in marked]
                return [*particles, Word(stem, tag, concept)]
            case "agglutinative":  # a suffix for each feature
                form = stem + self._affixes[tag]
                form += "".join(self._affixes[f"{tag} {name}"] for name in features)
            case "fusional":  # one ending for all features at once
                form = stem + fused[::-1]
            case _:  # a root of consonants in a pattern of vowels
                form = fused + stem[0] + fused[1] + stem[2] + ("u" if plural else "a") + stem[4]
        return [Word(form, tag, concept)]

    @cached_property
    def _affixes(self) -> dict[str, str]:
        """A distinct syllable for each meaning: most from the type's stock, a few of its own."""
        syllables = [consonant + vowel for consonant in CONSONANTS for vowel in VOWELS]
        random.Random(self.type).shuffle(syllables)
        rng = random.Random(self.code)
        own = rng.sample(syllables[len(MEANINGS) :], len(MEANINGS))
        return {
            meaning: shared if rng.random() < SHARED_BY_TYPE else unshared
            for meaning, shared, unshared in zip(MEANINGS, syllables, own, strict=False)
        }

    @cached_property
    def _stems(self) -> dict[Concept, str]:
        """Stems like `bakul`, no two with the same three consonants."""
        stems: dict[Concept, str] = {}
        roots = set()
        for concept in sorted(LEXICON, key=lambda concept: concept.tag != "PROPN"):
            draw = random.Random(f"spread {concept.tag} {concept.rank}").random()
            if concept.tag == "PROPN" or draw < SHARED_BY_ALL:
                owner = "all"
            else:
                owner = self.family if draw < SHARED_BY_ALL + SHARED_BY_FAMILY else self.code
            rng = random.Random(f"stem {owner} {concept.tag} {concept.rank}")
            stem = ""
            while not stem or stem[::2] in roots:
                stem = "".join(map(rng.choice, [CONSONANTS, VOWELS] * 2 + [CONSONANTS]))
            roots.add(stem[::2])
            stems[concept] = stem
        return stems


LANGUAGES = {
    language.code: language
    for language in [
        Language("iso1", "isolating", "north"),
        Language("iso2", "isolating", "south"),
        Language("agg1", "agglutinative", "south"),
        Language("agg2", "agglutinative", "north"),
        Language("fus1", "fusional", "north"),
        Language("fus2", "fusional", "south"),
        Language("fus3", "fusional", "east", pretrained=False),
        Language("root1", "introflexive", "south"),
        Language("root2", "introflexive", "north"),
    ]
}
