"""The manual's tables of settings, and its YAML, against the settings classes."""

import re
from typing import get_args

import pytest
import yaml
from pydantic import BaseModel

from glotlab.plan import STUDIES, load_settings
from tests.docs.manual import PAGES, blocks, code_spans, place_of, tables

SHARED_WITH = {"ssnmt.word2vec": "shift"}  # described on that study's page alone


def section_in(annotation):
    """The settings class of a field, also if the field is optional or holds several."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(section_in, get_args(annotation))), None)


def fields_of(model, prefix=""):
    for name, field in model.model_fields.items():
        yield prefix + name, field
        if section := section_in(field.annotation):
            yield from fields_of(section, f"{prefix}{name}.")


def described():
    """Each setting that has a row: its dotted name, its page, and its default if that is code."""
    for page in PAGES:
        for header, rows in tables(page):
            if header[1] != "Default":
                continue
            # A name in capitals stands for one that the user chooses.
            sections = [re.sub(r"\.[A-Z]+$", "", name) + "." for name in code_spans(header[0])]
            for names, defaults, _ in rows:
                names = code_spans(names)
                values = code_spans(defaults) if defaults.startswith("`") else [None] * len(names)
                for name, value in zip(names, values, strict=True):
                    yield from ((section + name, page, value) for section in sections or [""])


FIELDS = dict(fields_of(type(load_settings())))
DESCRIBED = list(described())


def test_every_setting_has_one_row_and_every_row_a_setting():
    named = [name for name, _, _ in DESCRIBED]
    needed = {name for name, field in FIELDS.items() if not section_in(field.annotation)}
    assert needed - set(named) == set()
    assert set(named) - set(FIELDS) == set()
    assert len(named) == len(set(named))


def test_a_studys_settings_are_on_its_page():
    for name, page, _ in DESCRIBED:
        study = SHARED_WITH.get(name.rpartition(".")[0], name.partition(".")[0])
        assert study not in STUDIES or page == f"docs/{study}.md", name


def test_the_defaults_are_those_of_the_code():
    stated = {name: yaml.safe_load(value) for name, _, value in DESCRIBED if value}
    assert len(stated) > 100
    for name, value in stated.items():
        default = FIELDS[name].default
        if isinstance(default, float):
            assert value == pytest.approx(default, rel=0.002, abs=0), name  # it may be rounded
        else:
            assert value == (list(default) if isinstance(default, tuple) else default), name


def test_no_default_value_is_hidden_behind_words():
    in_words = [name for name, _, value in DESCRIBED if value is None and name in FIELDS]
    scalars = {name: FIELDS[name].default for name in in_words}
    assert {name: v for name, v in scalars.items() if v and isinstance(v, str | int | float)} == {}


@pytest.mark.parametrize("block", blocks("yaml"), ids=place_of)
def test_a_yaml_block_is_a_valid_overlay(block):
    assert load_settings(yaml.safe_load(block.code)) != load_settings()
