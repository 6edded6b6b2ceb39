"""The pages' links and headings."""

import re

import pytest

from glotlab.plan import STUDIES
from tests.docs.manual import PAGES, prose
from tests.support.places import ROOT

STUDY_HEADINGS = [
    "Presets",
    "Your own data",
    "Settings",
    "Method",
    "Tables",
    "What `small` found",
    "Departures from the paper",
]


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES)
def test_every_relative_link_resolves(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", prose(PAGES[page]))
    assert [link for link in links if not resolves(link, ROOT / page)] == []


@pytest.mark.parametrize("study", STUDIES)
def test_the_study_pages_have_the_same_headings(study):
    assert re.findall(r"^## (.*)", prose(PAGES[f"docs/{study}.md"]), re.MULTILINE) == STUDY_HEADINGS
