"""Print and save the summary of data that has passed: `python -m glotlab.check SETTINGS`."""

import json
import os
import sys
from pathlib import Path

from glotlab.check.summary import summarise
from glotlab.check.target import SUMMARY
from glotlab.files import write_text
from glotlab.plan import Plan, load_settings

if __name__ == "__main__":
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    plan = Plan(load_settings(json.loads(Path(sys.argv[1]).read_bytes())))
    text, file = summarise(plan), plan.settings.folder / SUMMARY
    write_text(file, text)
    sys.stdout.buffer.write(f"\n{text}\nThis summary is saved as {file}.\n\n".encode())
