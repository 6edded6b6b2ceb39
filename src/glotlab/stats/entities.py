"""Entity F1 by the rules of conlleval: an entity is right only with its exact span and type."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from glotlab.stats.classification import mean_f1

Tags = Sequence[str]  # one sentence's, in IOB1, IOB2 or BIOES


class Entity(NamedTuple):
    type: str
    start: int
    stop: int


def entities(tags: Tags) -> list[Entity]:
    """A tag that has nothing to continue, such as `I-LOC` after `O`, opens an entity."""
    found: list[Entity] = []
    open_type = None
    for position, tag in enumerate(tags):
        place, _, kind = tag.partition("-")
        if place in ("I", "E") and kind == open_type:
            found[-1] = found[-1]._replace(stop=position + 1)
        elif place != "O":
            found.append(Entity(kind, position, position + 1))
        open_type = kind if place in ("B", "I") else None
    return found


def entity_counts(gold: Iterable[Tags], predicted: Iterable[Tags]) -> np.ndarray:
    """Each sentence's hits, gold entities and predicted ones, as one class: [sentences, 3, 1]."""
    counts = []
    for gold_tags, predicted_tags in zip(gold, predicted, strict=True):
        wanted, found = set(entities(gold_tags)), set(entities(predicted_tags))
        counts.append((len(wanted & found), len(wanted), len(found)))
    return np.array(counts, np.int64).reshape(-1, 3, 1)


def entity_f1(gold: Iterable[Tags], predicted: Iterable[Tags]) -> float:
    """Micro-averaged over the entity types."""
    return float(mean_f1(entity_counts(gold, predicted).sum(0)))
