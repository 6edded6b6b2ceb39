import pytest

from glotlab.errors import UserError
from glotlab.studies.typology.score_files import read_covariates, read_scores
from glotlab.studies.typology.tables import SCORES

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


def test_a_training_size_alone_makes_no_size_experiment(tmp_path):
    (tmp_path / "a.csv").write_text(
        "variant,source,target,score,train_size\nmain,no,no,90,5\nsize,no,no,80,5"
    )
    assert [row["variant"] for _, row in read_scores(tmp_path / "a.csv", "main", {"no"})] == [
        "main",
        "size_5",
    ]


def test_covariates_without_a_model_hold_for_all_and_unused_ones_are_refused(tmp_path):
    (tmp_path / "a.csv").write_text("task,language,test_avg_tokens\npos,no,20\n")
    rows = read_covariates(tmp_path / "a.csv", {"no"}, {("pos", "mbert"), ("pos", "xlmr")})
    assert [(row["model"], row["test_avg_tokens"]) for row in rows] == [("mbert", 20), ("xlmr", 20)]
    with pytest.raises(UserError, match="no row gives"):
        read_covariates(tmp_path / "a.csv", {"no"}, {("sentiment", "mbert")})


def analyse(project, content):
    (project.folder / "scores.csv").write_text(content)
    project.run("typology", {"typology": {"scores": "scores.csv"}})


def test_a_bare_table_is_analysed_without_training(project):
    analyse(project, CLEAN)
    losses = project.table("demo/typology/transfer_loss").query("variant == 'main'")
    assert dict(zip(losses["target"], losses["loss"], strict=True)) == pytest.approx(
        {"vi": 50.5, "el": 20.5}
    )
    report = (project.folder / "results/demo/report.html").read_text()
    assert "Nothing was trained" in report
    assert "generated languages" not in report


@pytest.mark.parametrize(
    ("extra", "message"), [("no,vi,41\n", ":5: a second score"), ("vi,no,41\n", "of vi on itself")]
)
def test_a_table_must_hold_each_pair_once_and_each_source_on_itself(project, extra, message):
    with pytest.raises(UserError, match=message):
        analyse(project, CLEAN + extra)


def test_nan_is_a_language_and_a_total_is_no_score(tmp_path):
    (tmp_path / "a.csv").write_text("source,target,score\nnan,nan,90\nnan,no,50\nTotal,,140\n")
    SCORES.write(
        tmp_path, [row for _, row in read_scores(tmp_path / "a.csv", "main", {"nan", "no"})]
    )
    assert SCORES.frame(tmp_path)["target"].tolist() == ["nan", "no"]
