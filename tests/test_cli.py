"""The command line's own work: options, and errors without a traceback."""

import json
import sys
from pathlib import Path

import pytest

from glotlab.cli import main


@pytest.fixture
def glotlab(project, monkeypatch, capsys):
    """Returns what was printed, or else the message with which the command failed."""

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["glotlab", *arguments])
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code or capsys.readouterr().out

    Path("a.csv").write_text("Title\nMeinung;Note\ngut so;1\n;2\nschlecht;5\n")
    return call


def test_inspect_takes_columns_and_shows_what_it_dropped(glotlab):
    columns = ("--text", "meinung", "--label", "note")
    assert "dropped: title rows 1, rows without text 1" in glotlab("inspect", "a.csv", *columns)
    found = json.loads(glotlab("inspect", "a.csv", *columns, "--json"))
    assert found == {"format": "table", "items": 2, "words": 3, "labels": {"1": 1, "5": 1}}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["inspect", "a.csv"], "It was read as table; --format chooses another."),
        (["inspect", "a.csv", "--format", "tabel"], "Did you mean 'table'?"),
        (["inspect", "empty.txt"], "empty.txt: there is nothing in it"),
        (["inspect", "."], "is a folder"),
        (["predict", "model", "a.csv", "--precision", "fp16"], "There is no precision 'fp16'"),
        (["translate", "model", "gone.txt", "--to", "fr"], "gone.txt: No such file"),
    ],
)
def test_a_mistake_is_one_message(glotlab, arguments, message):
    Path("empty.txt").touch()
    assert message in glotlab(*arguments)
