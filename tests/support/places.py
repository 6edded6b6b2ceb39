import os
from pathlib import Path

ROOT = Path(__file__).parents[2]
SHARED = Path(os.environ.get("GLOTLAB_SHARED", ROOT.parent / "shared"))
CORPORA, PUBLISHED = SHARED / "corpora", SHARED / "published"
