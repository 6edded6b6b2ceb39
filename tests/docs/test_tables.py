"""The manual's lists of Parquet tables and their columns, against the declared schemas."""

from importlib import import_module

import pytest

from glotlab.plan import STUDIES
from glotlab.report.provenance import CELLS, MISSING, SOURCES
from glotlab.studies.syntax.cell_tables import COVERAGE, OVERLAPS, SLICES
from glotlab.tables import Table
from tests.docs.manual import code_spans, table

COPIED_FROM_A_CELL = {"syntax": [SLICES, OVERLAPS, COVERAGE]}


def columns_by_table(study):
    declared = vars(import_module(f"glotlab.studies.{study}.tables")).values()
    found = [*declared, *COPIED_FROM_A_CELL.get(study, ())]
    return {each.name: set(each.schema.names) for each in found if isinstance(each, Table)}


@pytest.mark.parametrize("study", STUDIES)
def test_a_page_lists_all_its_tables_and_only_real_columns(study):
    declared = columns_by_table(study)
    listed = {
        name: set(code_spans(columns))
        for names, _, columns in table(f"docs/{study}.md", "Table")
        for name in code_spans(names)
    }
    assert set(listed) == set(declared)
    for name, columns in listed.items():
        assert columns - declared[name] == set(), name


@pytest.mark.parametrize("study", STUDIES)
def test_all_columns_of_the_scores_are_listed(study):
    (row,) = [row for row in table("docs/results.md", "Study", "Factors") if row[0] == f"`{study}`"]
    listed = {*code_spans(" ".join(row[1:])), "seed", "metric", "value", "n"}
    assert listed == columns_by_table(study)["scores"]


@pytest.mark.parametrize("common", [CELLS, SOURCES, MISSING], ids=lambda common: common.name)
def test_all_columns_of_a_common_table_are_listed(common):
    rows = table("docs/results.md", f"In `{common.name}`")
    assert {name for row in rows for name in code_spans(row[0])} == set(common.schema.names)
