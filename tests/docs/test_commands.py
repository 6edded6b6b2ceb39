"""Every command in the manual parses, and names what exists. Words in capitals are placeholders."""

from pathlib import Path

import pytest
import typer
import yaml
from snakemake.cli import get_argument_parser, parse_config

from glotlab.cli import app
from glotlab.config.layers import read_layer
from glotlab.plan import load_settings
from tests.docs.commands import commands, is_for_snakemake, words_of
from tests.docs.manual import blocks, place_of
from tests.support.places import ROOT
from tests.support.workflow import Project

WORKFLOW_COMMANDS = [command for command in commands() if is_for_snakemake(command)]
OTHER_COMMANDS = [command for command in commands() if not is_for_snakemake(command)]


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    listed = Project(tmp_path_factory.mktemp("rules")).snakemake("--list-rules").stdout
    return {line.split()[0] for line in listed.splitlines() if line.strip()}


@pytest.fixture(scope="module")
def parser():
    return get_argument_parser()


def overlay(file):
    """Of the checkout, of a preset's run, or shown in a block whose first line names it."""
    if file.parts[0] == "results":
        return {"preset": file.parent.name}
    shown = [block.code for block in blocks("yaml") if block.code.startswith(f"# {file}\n")]
    return yaml.safe_load(shown[0]) if shown else read_layer(ROOT / file)


@pytest.mark.parametrize("command", WORKFLOW_COMMANDS, ids=place_of)
def test_a_workflow_command_names_real_rules_profiles_and_settings(command, rules, parser, project):
    program, *words = words_of(command)
    given = parser.parse_args(words[1:] if program == "glotlab" else words)
    for target in map(Path, [*given.targets, *(given.forcerun or ())]):
        assert (target.parents[1] if target.name == "cell.json" else target).name in rules
    for profile in given.profile or ():
        assert (ROOT / profile / "config.yaml").is_file()
    Path("DIR").mkdir()  # as a mirror
    load_settings(*map(overlay, map(Path, given.configfile or ())), parse_config(given.config))


@pytest.mark.parametrize("command", OTHER_COMMANDS, ids=place_of)
def test_another_command_names_real_options_and_files(command):
    glotlab = typer.main.get_command(app)
    _, name, *words = words_of(command)
    if name == "--help":
        return
    subcommand = glotlab.commands[name]
    if words:  # otherwise the text only mentions it
        context = subcommand.context_class(subcommand)
        found, surplus, _ = subcommand.make_parser(context).parse_args(words.copy())
        assert not surplus
        assert all(isinstance(found.get(p.name), str) for p in subcommand.params if p.required)
    assert all((ROOT / word).exists() for word in words if word.startswith("examples/"))
