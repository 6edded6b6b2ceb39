from pathlib import Path

import pytest

from glotlab.cells.job import Input
from glotlab.cells.workspace import Workspace
from glotlab.data.examples import read_examples
from glotlab.errors import UserError
from glotlab.studies.metaxl import authors_splits
from glotlab.studies.metaxl.jobs import AuthorsSplit
from tests.support.places import CORPORA

INDEX = """# tir train index and file
[2, 1]
['product_pos.txt', 'product_neg.txt']

# fa train index
[0, None, 1, 0]

# fa dev index
[3, 4, 0]

# fa test index
[0, 2, 3]
"""


def split(folder, name, **files):
    inputs = {part: Input(path=path, key=part) for part, path in files.items()}
    workspace = Workspace(folder)
    authors_splits.run(AuthorsSplit(files=inputs, split=name), workspace)
    return [(row.text, *row.labels) for row in read_examples(folder)], workspace.facts


def write(**contents):
    for name, content in contents.items():
        Path(name).write_text(content, encoding="utf-8")
    return {name: Path(name) for name in contents}


def test_telugu_lines_are_counted_from_zero_with_their_rules(project):
    files = write(split_index=INDEX, positive="___\na\u2028b\nc\n", negative="___\nd\n")
    assert split(project.folder, "train", **files)[0] == [("c", "positive"), ("d", "negative")]


def test_persian_rows_are_in_one_split_only(project):
    rows = ["index,text,polarity", "9,a,+2", "8,b,0", "7,c,-1", "6,d,+1", "5,e,-2"]
    files = write(split_index=INDEX, sheet="\n".join(rows))
    found = {name: split(project.folder, name, **files) for name in ("train", "dev", "test")}
    assert found["train"][0] == [("a", "positive")]
    assert found["train"][1]["dropped"].total() == 3
    assert found["test"][0] == [("c", "negative"), ("d", "positive")]
    assert found["dev"][0] == [("e", "negative")]


def test_a_persian_row_without_text_does_not_shift_the_others(project):
    files = write(split_index=INDEX, sheet="text,polarity\n,+2\nb,-1\nc,+1\nd,+1\n")
    with pytest.raises(UserError, match="sheet: a row has no text"):
        split(project.folder, "train", **files)


@pytest.mark.parametrize(
    ("index", "message"),
    [(INDEX, "its train split does not fit"), ("# tir train\n[1,", "split_index:1: expected")],
)
def test_files_that_do_not_fit_are_refused(project, index, message):
    with pytest.raises(UserError, match=message):
        split(project.folder, "train", **write(split_index=index, positive="a\n", negative="b\n"))


@pytest.mark.shared
@pytest.mark.parametrize(
    ("name", "telugu", "positive", "persian"),
    [("train", 100, 56, 99), ("dev", 103, 63, 923), ("test", 100, 47, 966)],
)
def test_the_real_splits(tmp_path, name, telugu, positive, persian):
    home = CORPORA / "metaxl-sentiment"
    index = home / "splits/data_index.txt"
    files = {side: home / f"sentiraama/product_{side[:3]}.txt" for side in ("positive", "negative")}
    rows, facts = split(tmp_path, name, split_index=index, **files)
    assert (len(rows), facts["labels"]["positive"]) == (telugu, positive)
    assert all(text.strip("_") for text, _ in rows)
    rows, _ = split(tmp_path, name, split_index=index, sheet=home / "sentipers/sentipers.xlsx")
    assert len(rows) == persian
