"""Every reader names all of a file's faults in one go."""

import re

import pytest

from glotlab.data.inspection import inspect
from glotlab.data.running_text import texts
from glotlab.errors import UserError
from glotlab.studies.shift.gold import read_gold
from glotlab.studies.syntax.vocabulary import read_word_list
from glotlab.studies.typology.score_files import read_scores

REST = "\t_" * 6


def places(read, *arguments):
    with pytest.raises(UserError) as error:
        read(*arguments)
    return [re.match(r".*/(\S+:\d+): ", line)[1] for line in str(error.value).splitlines()]


@pytest.mark.parametrize(
    ("name", "read", "lines"),
    [
        (
            "a.conllu",
            inspect,
            [f"1\ta\t_\tX{REST}", "2 b _ X", f"3\tc\t_\tX{REST}", f"4\td\t_\t_{REST}"],
        ),
        ("a.bio", inspect, ["a\tO", "b\tPER", "c\tO", "d"]),
        ("a.csv", inspect, ["label,text", '1,"a"b', "0,c", ",d"]),
        ("a.jsonl", inspect, ['{"text": "a", "label": 1}', "{", "", '{"text": "d"}']),
        ("a.tsv", inspect, ["good\tbad", "a b\t", "a b\ta c", "a b\ta c\ta d"]),
        ("a.vec", inspect, ["a 1 2", "b 1", "c 1 2", "a 3 4"]),
        ("a.txt", read_word_list, ["a", "b c", "d", "e f"]),
        ("a.csv", lambda path: list(texts([path])), ["id,text", "1,a,b", "2,c", '3,"d']),
        ("a.txt", lambda path: read_gold({"binary": [path]}), ["a\t1", "b\t2", "c\t0", "a\t0"]),
        (
            "a.csv",
            lambda path: read_scores(path, "main", {"no"}),
            ["source,target,score", "no,fo,1", "no,no,1", "no,no,much"],
        ),
    ],
)
def test_the_faults_on_lines_two_and_four(tmp_path, name, read, lines):
    (tmp_path / name).write_text("\n".join(lines))
    assert places(read, tmp_path / name) == [f"{name}:2", f"{name}:4"]


def test_a_fault_that_ends_the_reading_keeps_those_before_it(tmp_path):
    (tmp_path / "a.bio").write_bytes(b"a\tO\nb\n" + b"c\tO\n\n" * 150 + b"caf\xe9\tO\n")
    assert places(inspect, tmp_path / "a.bio") == ["a.bio:2", "a.bio:303"]


def test_many_faults_of_one_kind_do_not_hide_another(tmp_path):
    (tmp_path / "a.csv").write_text("label,text\n" + ",a\n" * 500 + "1,b,c\n")
    with pytest.raises(UserError) as error:
        inspect(tmp_path / "a.csv")
    lines = str(error.value).splitlines()
    assert len(lines) == 12
    assert lines[10].endswith(":11: and 490 more like this, down to line 501.")
    assert ":502: expected 2 columns" in lines[11]


def test_a_faulty_file_does_not_hide_the_next(tmp_path):
    for name in ("a.txt", "b.txt"):
        (tmp_path / name).write_bytes(b"caf\xe9")
    assert places(lambda: list(texts([tmp_path], "text"))) == ["a.txt:1", "b.txt:1"]
