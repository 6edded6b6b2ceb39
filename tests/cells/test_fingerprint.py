import shutil

import pytest

from glotlab.cells.fingerprint import SOURCE, fingerprint

TRAINER = "glotlab.studies.typology.finetune"


@pytest.mark.parametrize(
    ("file", "old", "new", "reruns"),
    [
        ("training/loop.py", "The one training loop.", "Another docstring.", False),
        ("training/loop.py", "# never save", "# do not save", False),
        ("training/loop.py", "outcome.steps += 1", "outcome.steps += (\n1)", False),
        ("training/loop.py", "outcome.steps += 1", "outcome.steps += 2", True),
        ("encoders/packing.py", "LENGTH_STEP = ", "LENGTH_STEP = 1", True),
        ("studies/typology/figures.py", "viridis", "cividis", False),
        ("studies/typology/settings.py", "= 1000", "= 999", False),
    ],
)
def test_only_code_that_runs_in_a_step_counts(tmp_path, file, old, new, reruns):
    shutil.copytree(SOURCE / "glotlab", tmp_path / "glotlab")
    path = tmp_path / "glotlab" / file
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    assert (fingerprint(TRAINER, tmp_path) != fingerprint(TRAINER)) == reruns
