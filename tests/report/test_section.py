import csv
from xml.etree import ElementTree

import pandas as pd
import pyarrow as pa
import pytest

from glotlab.cells.workspace import Workspace
from glotlab.errors import UserError
from glotlab.report import page
from glotlab.report.jobs import Report
from glotlab.report.paper import Paper
from glotlab.report.section import Section
from glotlab.report.style import panels
from glotlab.tables import REAL, TEXT, Table

AWKWARD = "=<script>$a_b$ & 100%"
PAPER = Paper(AWKWARD, AWKWARD, AWKWARD, AWKWARD, (AWKWARD,))


def test_users_text_stays_text(tmp_path):
    section = Section(tmp_path / "study", PAPER, (AWKWARD,))
    section.headline(AWKWARD, "supports")
    section.finding(AWKWARD, "supports")
    section.table("../words", pd.DataFrame({AWKWARD: [AWKWARD], "score": [-1.25]}), AWKWARD)
    figure, (axes,) = panels(1)
    axes.set(title=r"$\nonsense{$", xlabel=AWKWARD, ylabel="back\bspace")
    section.figure("plot", figure, f'"{AWKWARD}')
    section.save()
    settings = {"name": AWKWARD, "preset": "small", "seeds": [1], "smoke": False}
    page.run(Report(settings=settings, studies=["study"], current={}), Workspace(tmp_path))

    html = (tmp_path / "report.html").read_text()
    assert "<script" not in html
    assert "last run with other settings" in html
    assert "=&lt;script&gt;$a_b$ &amp; 100%" in html
    drawn = {
        text.strip()
        for text in ElementTree.parse(tmp_path / "study/figures/plot.svg").getroot().itertext()
    }
    assert {r"$\nonsense{$", AWKWARD, "back\ufffdspace"} < drawn
    with (tmp_path / "study/tables/_words.csv").open() as file:
        assert list(csv.reader(file)) == [[f"'{AWKWARD}", "score"], [f"'{AWKWARD}", "-1.25"]]
    latex = (tmp_path / "study/tables/_words.tex").read_text()
    assert r"=\textless{}script\textgreater{}\$a\_b\$ \& 100\% & $-$1.2 \\" in latex


def test_a_section_of_another_format_is_named_and_left_out(tmp_path):
    (tmp_path / "study").mkdir()
    (tmp_path / "study/section.json").write_text('{"format_version": 2}')
    settings = {"name": "mine", "preset": "small", "seeds": [1], "smoke": False}
    page.run(Report(settings=settings, studies=["study"], current={}), Workspace(tmp_path))
    assert "Run the target study." in (tmp_path / "report.html").read_text()


def test_an_interval_is_one_column_to_read_and_two_to_compute_with(tmp_path):
    columns = ["below", "mean_gap", "low", "high", "clustered_low", "clustered_high"]
    frame = pd.DataFrame([[1.0, 0.256, -0.5, 1.0, None, None]], columns=columns)
    Section(tmp_path, PAPER).table("gaps", frame, "", {"mean_gap": ".2f"})
    latex = (tmp_path / "tables/gaps.tex").read_text().splitlines()
    assert latex[2] == r"below & mean gap & interval & clustered interval \\"
    assert latex[4] == r"1.0 & 0.26 & $-$0.50 to 1.00 & -- \\"
    assert (tmp_path / "tables/gaps.csv").read_text().split() == [
        ",".join(columns),
        "1.0,0.256,-0.5,1.0,,",
    ]


def test_no_word_becomes_a_formula(tmp_path):
    words = ["=1+1", "+a", "-ism", "@home", " =1", "\t=1"]
    frame = pd.DataFrame({"word": [*words, "a=b"], "kind": pd.Categorical(["=x"] * 7), "n": -1})
    Section(tmp_path, PAPER).table("words", frame, "")
    with (tmp_path / "tables/words.csv").open() as file:
        rows = list(csv.reader(file))[1:]
    assert rows == [[word, "'=x", "-1"] for word in [*(f"'{word}" for word in words), "a=b"]]


def test_a_table_that_is_no_longer_made_goes_and_a_users_file_stays(tmp_path):
    for name in ("old", "new"):
        section = Section(tmp_path, PAPER)
        section.table(name, pd.DataFrame({"a": [1]}), "")
        section.save()
        (tmp_path / "tables/notes.txt").touch()
    assert {path.name for path in (tmp_path / "tables").iterdir()} == {
        "new.csv",
        "new.tex",
        "notes.txt",
    }


def test_stale_and_mixed_cells_are_flagged():
    cells = [
        {"step": "train", "stale": True, "precision": "bf16"},
        {"step": "train", "stale": False, "precision": "fp32"},
        {"step": "read", "stale": False, "precision": None},
    ]
    stale, mixed = page.cautions(cells)
    assert "1 of the train cells" in stale
    assert "1 in bf16 and 1 in fp32" in mixed
    assert page.cautions(cells[1:]) == []


def test_a_table_keeps_its_schema_and_refuses_a_newer_format(tmp_path):
    table = Table("words", word=TEXT, score=REAL)
    table.write(tmp_path, pd.DataFrame({"score": [1, 2], "word": ["nan", "null"], "spare": 0}))
    assert table.read(tmp_path).schema == pa.schema(
        [("word", pa.string()), ("score", pa.float64())]
    )
    assert table.frame(tmp_path, word="nan")["score"].tolist() == [1]
    Table("words", format_version=2, word=TEXT).write(tmp_path, [])
    with pytest.raises(UserError, match="newer glotlab"):
        table.frame(tmp_path)
