"""The tables that say which languages took part, and how they are grouped."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

from glotlab.studies.typology.languages import TYPES
from glotlab.studies.typology.tables import GROUPS, LANGUAGES

if TYPE_CHECKING:
    from glotlab.studies.typology.jobs import Design


def write_design(folder: Path, design: Design, used: Collection[str]) -> None:
    """Languages are stored by type, which is the order of every table and figure."""
    types = list(
        dict.fromkeys([*TYPES, *(language.type for language in design.languages.values())])
    )
    codes = [code for code in design.languages if code in used]
    codes.sort(key=lambda code: types.index(design.languages[code].type))
    rows = [{"language": code, **design.languages[code].model_dump()} for code in codes]
    LANGUAGES.write(folder, rows)
    by_type = [{"grouping": "type", "group": row["type"], **row} for row in rows]
    own = [
        {"grouping": grouping, "group": group, "language": code}
        for grouping, groups in design.groupings.items()
        for group, members in groups.items()
        for code in members
        if code in used
    ]
    GROUPS.write(folder, by_type + own)
