"""Translate a dev or test set both ways, and count what sacreBLEU needs."""

from pathlib import Path
from typing import Any

from glotlab.studies.ssnmt.cell_tables import HELD_OUT, SIDES
from glotlab.studies.ssnmt.metrics import References
from glotlab.studies.ssnmt.translator import Translator


class Examination:
    def __init__(self, cell: Path, languages: tuple[str, str], sentences: int | None) -> None:
        table = HELD_OUT.read(cell)[:sentences]
        (a, b), (first, second) = (table[side].to_pylist() for side in SIDES), languages
        self.directions = {
            f"{first}-{second}": (a, second, References(b, second)),
            f"{second}-{first}": (b, first, References(a, first)),
        }

    def sit(self, translate: Translator, beam: int, penalty: float = 0.0) -> list[dict[str, Any]]:
        """Rows of the table of translations, without their split and epoch."""
        rows = []
        for direction, (sources, language, references) in self.directions.items():
            translations = translate(sources, language, beam, penalty)
            counts = references.counts(translations)
            rows += [
                {"direction": direction, "sentence": number, "translation": translation}
                | {metric: values[number] for metric, values in counts.items()}
                for number, translation in enumerate(translations)
            ]
        return rows

    def signatures(self) -> dict[str, dict[str, str]]:
        return {name: parts[-1].signatures() for name, parts in self.directions.items()}
