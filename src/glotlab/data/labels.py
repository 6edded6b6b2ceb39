"""When two spellings are one label, and how labels are renamed."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping

from glotlab.data.plain_text import plain_text
from glotlab.data.rows import as_number

POLARITY_NAMES = (("0", "1"), ("-1", "1"), ("neg", "pos"), ("negative", "positive"))
PLAIN_NUMBER = re.compile(r"[+-]?\d{1,9}([.,]\d+)?([eE][+-]?\d\d?)?")
AS_IN_YAML = {"true": "yes", "false": "no"}  # settings cannot tell these apart


def identity(label: str) -> str:
    """What the spellings of one label share."""
    folded = plain_text(_plain(label)).casefold()
    return AS_IN_YAML.get(folded, folded)


def _plain(label: str) -> str:
    """`1`, `+1` and `1.0` are one label."""
    label = unicodedata.normalize("NFC", label.strip())
    number = as_number(label) if PLAIN_NUMBER.fullmatch(label) else None
    return str(int(number)) if number is not None and number.is_integer() else label


def usual_spellings(counts: Counter[str]) -> dict[str, str]:
    """For each label, the commonest of those that differ from it only in case or form."""
    usual: dict[str, str] = {}
    for label, _ in counts.most_common():
        usual.setdefault(identity(label), _plain(label))
    return {label: usual[identity(label)] for label in counts}


def renamed(labels: set[str], renaming: Mapping[str, str]) -> dict[str, str]:
    """The new name of each label that `renaming` covers, however either spells it."""
    new = {identity(old): name for old, name in renaming.items()}
    return {label: new[identity(label)] for label in labels if identity(label) in new}


def polarity_renaming(labels: set[str]) -> dict[str, str]:
    """To `negative` and `positive`, if the labels are among the usual names of those."""
    for names in POLARITY_NAMES:
        if set(map(identity, labels)) <= set(names):
            return dict(zip(names, POLARITY_NAMES[-1], strict=True))
    return {}
