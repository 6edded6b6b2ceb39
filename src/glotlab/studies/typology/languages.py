"""The languages that the study knows without being told."""

from difflib import get_close_matches

from pydantic import field_validator

from glotlab.config.types import Section, Text
from glotlab.data.generated.languages import LANGUAGES as GENERATED

TYPES = ("fusional", "isolating", "agglutinative", "introflexive")


class Language(Section):
    name: Text | None = None
    type: Text | None = None
    family: Text | None = None
    script: Text | None = None
    pretrained: bool = True  # whether the encoders saw it in pre-training
    pos: Text | None = None  # the name of its corpus for each task
    sentiment: Text | None = None

    @field_validator("type")
    @classmethod
    def _no_slip(cls, kind: str | None) -> str | None:
        """New types are welcome, but a slip of the pen must not found one."""
        kind = kind and kind.strip().lower()
        if kind and kind not in TYPES and (near := get_close_matches(kind, TYPES, 1, 0.8)):
            raise ValueError(f"'{kind}' would be a new type. Did you mean '{near[0]}'?")
        return kind


_PAPER = (
    ("de", "German", "fusional", "Indo-European", "Latn"),
    ("es", "Spanish", "fusional", "Indo-European", "Latn"),
    ("sk", "Slovak", "fusional", "Indo-European", "Latn"),
    ("no", "Norwegian", "fusional", "Indo-European", "Latn"),
    ("el", "Greek", "fusional", "Indo-European", "Grek"),
    ("zh", "Mandarin", "isolating", "Sino-Tibetan", "Hant"),
    ("vi", "Vietnamese", "isolating", "Austroasiatic", "Latn"),
    ("th", "Thai", "isolating", "Kra-Dai", "Thai"),
    ("yue", "Cantonese", "isolating", "Sino-Tibetan", "Hant"),
    ("id", "Indonesian", "isolating", "Austronesian", "Latn"),
    ("fi", "Finnish", "agglutinative", "Uralic", "Latn"),
    ("eu", "Basque", "agglutinative", "Basque", "Latn"),
    ("ko", "Korean", "agglutinative", "Koreanic", "Kore"),
    ("ja", "Japanese", "agglutinative", "Japonic", "Jpan"),
    ("tr", "Turkish", "agglutinative", "Turkic", "Latn"),
    ("ar", "Arabic", "introflexive", "Afro-Asiatic", "Arab"),
    ("he", "Hebrew", "introflexive", "Afro-Asiatic", "Hebr"),
    ("arq", "Algerian", "introflexive", "Afro-Asiatic", "Arab"),
    ("mt", "Maltese", "introflexive", "Afro-Asiatic", "Latn"),
)
_DEMO = tuple((code, code, made.type, made.family, "Latn") for code, made in GENERATED.items())
_UNSEEN = {"yue", "arq", "mt", *(code for code, made in GENERATED.items() if not made.pretrained)}

BUILT_IN = {
    code: Language(
        name=name,
        type=kind,
        family=family,
        script=script,
        pretrained=code not in _UNSEEN,
        pos=f"ud-{code}",
        sentiment=f"sentiment-{code}",
    )
    for code, name, kind, family, script in _PAPER + _DEMO
}
