"""A saved section. Apart from `section`, so that the page does not import matplotlib."""

import json
from pathlib import Path
from typing import Any

FILE = "section.json"
FORMAT_VERSION = 1


def read_section(folder: Path) -> dict[str, Any] | None:
    """None if it has another format. Its study makes it again from the tables."""
    section = json.loads((folder / FILE).read_bytes())
    return section if section.get("format_version") == FORMAT_VERSION else None
