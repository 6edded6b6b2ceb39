import pytest

from glotlab.errors import UserError
from glotlab.studies.typology.supplied import read_scores

CLEAN = "source,target,score\nno,no,90.5\nno,vi,40\nno,el,70\n"


def values(tmp_path, content):
    (tmp_path / "scores.csv").write_text(content)
    rows = read_scores(tmp_path / "scores.csv", "main", {"no", "vi", "el"})
    return {row["target"]: row["value"] for _, row in rows}


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "source,target,value\nno,no,0.905\nno,vi,0.4\nno,el,.7",
        "\ufeffMy scores\n\nTrain lang;Test lang;SCORE\r\n"
        "NO;no;90,5\r\n;;\r\nno;vi;40\r\nno;el;70 %\r\n",
    ],
)
def test_scores_as_people_save_them(tmp_path, content):
    assert values(tmp_path, content) == pytest.approx({"no": 0.905, "vi": 0.4, "el": 0.7})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("from,to,score\nno,no,1\n", "expected a header"),
        (CLEAN + "no,fo,3\n", ":5: describe the language 'fo'"),
        (CLEAN + "vi,no,n/a\n", ":5: 'n/a' is not a number"),
        (CLEAN + "vi,no,\n", ":5: this row has no value"),
        (CLEAN + "vi,no,40,5\n", ":5: expected 3 columns"),
        (CLEAN + "vi,no,140\n", ":5: a score lies between"),
        (CLEAN + "vi,vi,0.9\n", ":5: 0.9 looks like a fraction"),
    ],
)
def test_faults_are_located(tmp_path, content, message):
    with pytest.raises(UserError, match=message):
        values(tmp_path, content)


def analyse(project, content):
    (project.folder / "scores.csv").write_text(content)
    project.run("typology", {"typology": {"scores": "scores.csv"}})


def test_a_bare_table_is_analysed_without_training(project):
    analyse(project, CLEAN)
    losses = project.table("demo/typology/transfer_loss").query("variant == 'main'")
    assert dict(zip(losses["target"], losses["loss"], strict=True)) == pytest.approx(
        {"vi": 50.5, "el": 20.5}
    )
    assert "Nothing was trained" in (project.folder / "results/demo/report.html").read_text()


@pytest.mark.parametrize(
    ("extra", "message"), [("no,vi,41\n", ":5: a second score"), ("vi,no,41\n", "of vi on itself")]
)
def test_a_table_must_hold_each_pair_once_and_each_source_on_itself(project, extra, message):
    with pytest.raises(UserError, match=message):
        analyse(project, CLEAN + extra)
