"""The page in a real browser, and text in other scripts on the page and in the figures' files."""

import base64
import shutil

import pandas as pd
import pytest
from matplotlib import font_manager
from playwright.sync_api import sync_playwright

from glotlab.cells.workspace import Workspace
from glotlab.report import page
from glotlab.report.fonts import add_fallback_fonts
from glotlab.report.jobs import Report
from glotlab.report.section import Section
from glotlab.report.style import panels
from glotlab.report.wording import isolated
from glotlab.studies.shift import figures
from glotlab.studies.shift.published import PAPER
from tests.report import made_up
from tests.support.workflow import Project

WORDS = {"ar": "مكتبة", "he": "ספרייה", "th": "ห้องสมุด", "zh": "图书馆", "te": "గ్రంథాలయం"}
OTHER_HEBREW = "שולחן"


def in_other_scripts(folder):
    section = Section(folder, PAPER)
    section.headline(f"{isolated(WORDS['he'])}, {isolated(OTHER_HEBREW)} moved.", "cannot tell")
    section.table("words", pd.DataFrame({"word": WORDS.values(), "n": -1}), "x" * 300)
    points = [
        {"word": word, "side": side, "rank": rank, "neighbour": other, "x": x, "y": rank / 10}
        for word in WORDS.values()
        for side, x in [("a", -1), ("b", 1)]
        for rank, other in enumerate([word, *WORDS.values()])
    ]
    section.figure("maps", figures.maps(pd.DataFrame(points), {"a": "a", "b": "b"}), "")
    section.save()


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("report"))
    folder = project.folder / "results/demo"
    made_up.typology(project, 19)
    made_up.syntax(folder / "syntax", (1000, 3000), (50, 100), 2)
    in_other_scripts(folder / "shift")
    settings = {"name": "demo", "preset": "demo", "seeds": [1], "smoke": False}
    studies = ["typology", "syntax", "shift"]
    page.run(Report(settings=settings, studies=studies, current={}), Workspace(folder))
    return folder / "report.html"


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.mark.parametrize("width", [360, 1400])
def test_the_page_loads_whole_with_no_errors_and_no_requests(browser, report, width):
    tab, complaints, requests = browser.new_page(viewport={"width": width, "height": 800}), [], []
    tab.on("console", lambda message: complaints.append(message.text))
    tab.on("pageerror", complaints.append)
    tab.on("request", lambda request: requests.append(request.url))

    tab.goto(report.as_uri())
    tab.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")

    assert not complaints
    assert [url for url in requests if not url.startswith("data:")] == [report.as_uri()]
    sizes = tab.evaluate("[...document.images].map(image => image.naturalWidth)")
    assert len(sizes) == len(list(report.parent.glob("*/figures/*.svg")))
    assert all(sizes)
    assert tab.evaluate("document.documentElement.scrollWidth") <= width
    assert tab.locator("#findings .verdict").count() == 3
    for link in tab.locator("a").all():
        assert tab.locator(link.get_attribute("href")).count() == 1


def test_right_to_left_words_keep_their_order_in_a_sentence(browser, report):
    tab = browser.new_page()
    tab.goto(report.as_uri())
    left_edge = """(sentence, word) => {
        const range = document.createRange(), at = sentence.textContent.indexOf(word);
        range.setStart(sentence.firstChild, at);
        range.setEnd(sentence.firstChild, at + word.length);
        return range.getBoundingClientRect().left;
    }"""
    sentence = tab.locator("#findings p", has_text=OTHER_HEBREW)
    assert sentence.evaluate(left_edge, WORDS["he"]) < sentence.evaluate(left_edge, OTHER_HEBREW)


def test_a_figures_words_reach_the_page_as_text(report):
    svg = (report.parent / "shift/figures/maps.svg").read_bytes()
    assert base64.b64encode(svg).decode() in report.read_text()
    assert all(f">{word}</text>" in svg.decode() for word in WORDS.values())


@pytest.mark.filterwarnings("error:Glyph")
@pytest.mark.parametrize(("language", "font"), [("th", "Thai"), ("zh", "CJK"), ("te", "Telugu")])
def test_an_installed_font_is_found_for_a_script(tmp_path, language, font):
    if not any(font in entry.name for entry in font_manager.fontManager.ttflist):
        pytest.skip(f"needs a {font} font, as in fonts-noto-core and fonts-noto-cjk")
    figure, (axes,) = panels(1)
    axes.set_yticks([0], [WORDS[language]])
    assert not add_fallback_fonts(figure)
    figure.savefig(tmp_path / "figure.png")


def test_a_letter_that_no_font_has_is_named(tmp_path, caplog):
    figure, (axes,) = panels(1)
    axes.set_title("\N{TANGUT COMPONENT-001}\U00031000")
    Section(tmp_path, PAPER).figure("plot", figure, "")
    assert "\U00031000" in caplog.text
