"""Parallel text, linked documents, Wikipedia and sentences."""

import gzip
import json
import random
import re
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from glotlab.cells.job import Input
from glotlab.cells.workspace import Workspace
from glotlab.data import lines
from glotlab.data.formats import documents, parallel
from glotlab.data.formats.wikipedia import read_links
from glotlab.data.inspection import inspect
from glotlab.data.sentences import split_sentences
from glotlab.errors import UserError
from glotlab.studies.ssnmt import dealing, held_out, jobs, read_documents, wikipedia
from glotlab.studies.ssnmt.cell_tables import GOLD, HELD_OUT
from glotlab.studies.ssnmt.documents import Documents, stream_lines, unlinked_file
from glotlab.studies.ssnmt.settings import Dealing

pytestmark = pytest.mark.usefixtures("project")
EN_FR = ("en", "fr")
PAIRS = [("A dog, barking.", "Un chien aboie."), ('"No", she said.', "« Non. »"), ("null", "NA")]


def write(name, text):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    data = text if isinstance(text, bytes) else text.encode()
    path.write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
    return path


def inputs(*paths):
    return tuple(Input(path=path, key="") for path in paths)


def run(module, job, name="cell"):
    workspace = Workspace(Path(name))
    workspace.folder.mkdir()
    module.run(job, workspace)
    return workspace.facts


def stored(name="cell"):
    """Each document's sentences on both sides."""
    found = Documents(Path(name))
    sides = [list(stream_lines(file)) for file in found.files]
    starts = [(0, 0), *found.ends]
    return [
        tuple(side[i:j] for side, i, j in zip(sides, start, end, strict=True))
        for start, end in zip(starts, found.ends, strict=False)
    ]


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("Dr. Li met J. R. Smith in the U.S. Army. It rained.", 2),
        ("It costs 3.50 euros, e.g. at No. 5. Who knows? 12 do!", 3),
        ('He said "Go." Then he left... and came back.', 2),
        ("Il dit : « Va. » M. Roy part ! Été fini.", 3),
        ("今天下雨。他说：「走吧！」我们走了。", 3),
        ("वह आया। वह गया।", 2),
        ("a dog runs . a cat sits .", 2),
        ("dr. li left... and came back. it rained! who knows?", 3),
        ("It is big.[1][2] It is old.", 2),
        ("ის მოვიდა UN-დან. ის წავიდა.", 2),
        ("သူလာတယ်။ သူသွားတယ်။", 2),
        ("គាត់មក។គាត់ទៅ។", 2),
        ("ཁོ་ཡོང་། ཁོ་སོང་།", 2),
        ("Heading\n\nOne\u2028line", 2),
    ],
)
def test_sentences(text, sentences):
    assert len(split_sentences(text)) == sentences


@given(st.text('aB1 .!?"»。\n', max_size=60))
def test_splitting_loses_only_white_space(text):
    assert "".join("".join(split_sentences(text)).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("p.tsv", "My set\n\n" + "".join(f"{a}\t{b}\n" for a, b in PAIRS)),
        (
            "p.tsv.gz",
            "\ufeffMy set\r\n\r\nid\tFR\tEn\r\n" + "\r\n".join(f"1\t{b}\t{a}" for a, b in PAIRS),
        ),
        ("p.csv", pd.DataFrame(PAIRS, columns=["source", "target"]).to_csv(index=False, sep=";")),
        ("p.tsv", "French (fr)\ttext_EN\n" + "\n".join(f"{b}\t{a}" for a, b in PAIRS)),
        ("p.tsv", "".join(f"en\tfr\n{a}\t{b}\n" for a, b in PAIRS)),
        ("p.jsonl", "\n".join(json.dumps({"en": a, "fr": b, "about": {}}) for a, b in PAIRS)),
        ("p.jsonl", "\n".join(json.dumps({"fr": b, "en": a}) for a, b in PAIRS)),
    ],
)
def test_a_table_of_pairs_in_any_layout(name, text):
    assert list(parallel.read([write(name, text)], EN_FR)) == PAIRS
    if "(fr)" not in text:  # only `languages` tells that these are codes
        assert inspect(Path(name), "parallel")["items"] == 3


CELLS = st.text("aé雨 ,;\t\"'\\\n.", max_size=20).map(lambda text: f"<{text}>")


@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=5), st.sampled_from(",;"))
def test_any_texts_come_back_from_a_table(pairs, separator):
    frame = pd.DataFrame(pairs, columns=EN_FR)[["fr", "en"]]
    frame.to_csv("any.csv", sep=separator, index=False)
    frame.to_json("any.jsonl", orient="records", lines=True)
    for path in map(Path, ["any.csv", "any.jsonl"]):
        assert list(parallel.read([path], EN_FR)) == pairs
        assert [linked.texts for linked in documents.read([path], EN_FR)] == pairs


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("English\tFrench\nA dog.\tUn chien.\n", r"p.tsv:1: expected a header that names 'en' and"),
        ("French sentence\tEnglish sentence\nUn chien.\tA dog.\n", "p.tsv:1: expected a header"),
        ("A dog.\nA cat.\n", "If the other language has a file of its own, name both"),
        ("A dog.\tUn chien.\tCC BY\n", "p.tsv:1: expected a header"),
        ("A dog.\tUn chien.\nA\tcat.\tUn chat.\n", "p.tsv:2: expected 2 columns, found 3"),
        ("", "no rows"),
    ],
)
def test_an_unclear_table_is_refused(text, message):
    with pytest.raises(UserError, match=message):
        list(parallel.read([write("p.tsv", text)], EN_FR))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("id,en,fr\n1,A dog.,Un chien.\n", "parallel"),
        ("id,en,fr\n1,A dog. It barks.,Un chien. Il dort.\n", "documents"),
        ("text,label\nbad,neg\nfun,pos\n", "table"),
    ],
)
def test_the_format_is_told_from_the_file(text, expected):
    assert inspect(write("x.csv", text))["format"] == expected


def test_sides_do_not_drift_and_only_line_feeds_end_a_line():
    files = write("x.1", "a\n\nb\u2028c\u0085d\re\n\n\n"), write("x.2", "\ufeffx\r\ny\r\nz")
    assert list(parallel.read(files)) == [("a", "x"), ("", "y"), ("b\u2028c\u0085d\re", "z")]


def test_unequal_sides_name_both_files_and_counts():
    with pytest.raises(UserError, match=r"x.en has 3 lines and x.fr has 2"):
        list(parallel.read([write("x.en", "a\nb\nc\n"), write("x.fr", "x\ny\n")]))


@pytest.mark.parametrize(
    "names",
    [
        ("dev.fr", "dev.en"),
        ("d.en-fr.fr.gz", "d.en-fr.en.gz"),
        ("FR/d", "EN/d"),
        ("dev.fr.gz", "dev.en"),
        ("fr/en-fr.txt", "en/my_en-fr.txt"),
    ],
)
def test_names_that_tell_the_language_overrule_the_order(names):
    files = [write(name, text) for name, text in zip(names, ["chien", "dog"], strict=True)]
    assert list(parallel.read(files, EN_FR)) == [("dog", "chien")]


def reading(*paths, split=True):
    return jobs.ReadDocuments(files=inputs(*paths), languages=EN_FR, split_sentences=split)


def test_documents_read_alike_from_a_table_and_from_folders():
    expected = [
        (["A dog.", "It barks.", "Title"], ["Un chien."]),
        (["A cat"], ["Un chat", "Miaou"]),
    ]
    records = [
        {"id": 1, "en": "A dog. It  barks.\nTitle", "fr": "Un\u00a0chien."},
        {"en": ["A cat"], "fr": ["Un chat", "Miaou"]},
        {"en": "Alone."},
    ]
    table = write("d.jsonl", "\n".join(map(json.dumps, records)))
    write("my docs/en/1 é.en.txt", "\ufeffA dog. It barks.\r\n\r\nTitle")
    write("my docs/fr/1 E\u0301.fr.TXT.gz", "Un chien.\n")
    for name, text in {"en/2.txt": "A cat", "fr/2.txt": "Un chat\nMiaou", "en/3": "Alone."}.items():
        write(f"my docs/{name}", text)
    for number, paths in enumerate([[table], ["my docs"], ["my docs/fr", "my docs/en"]]):
        facts = run(read_documents, reading(*paths), cell := f"cell{number}")
        assert stored(cell) == expected
        assert (facts["documents"], facts["one_sided"]) == (2, 1)
        assert unlinked_file(Path(cell), "a").read_text() == "Alone.\n"
    assert documents.inspect(table) == {
        "items": 2,
        "words": 12,
        "sentences": 7,
        "one_sided": 1,
        "labels": {},
    }


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (
            {"en": "A dog.", "de": "Ein Hund."},
            "d.jsonl:1: expected a header that names 'en' and 'fr'",
        ),
        ({"en": str(["A dog.", "It's mine."]), "fr": "Oui."}, "d.jsonl:1: a list of sentences"),
        ({"en": {"text": "A dog."}, "fr": "Oui."}, "d.jsonl:1: 'en' holds an object"),
        ({"en": "A dog.", "fr": ""}, "no document has text in both"),
        ({"en": "Go. " * 10_001, "fr": "Va."}, "d.jsonl:1: a document of 10,001 sentences"),
    ],
)
def test_documents_that_cannot_be_used(record, message):
    with pytest.raises(UserError, match=message):
        run(read_documents, reading(write("d.jsonl", json.dumps(record))))


def test_folders_without_a_common_name():
    with pytest.raises(UserError, match="no file has the same name in both"):
        list(documents.read([write("en/dog.txt", "a").parent, write("fr/chien.txt", "b").parent]))


def test_references_stay_untouched():
    files = write("t.en", "Rain  fell .\n\nSun.\n"), write("t.fr", "Il\u00a0pleut .\ny\nSoleil… \n")
    text = jobs.ParallelText(files=inputs(*files), languages=EN_FR)
    assert run(held_out, jobs.ReadHeldOut(text=text)) == {"pairs": 2, "with_an_empty_side": 1}
    pairs = HELD_OUT.read(Path("cell")).to_pydict()
    assert (pairs["line"], pairs["b"]) == ([1, 3], ["Il\u00a0pleut .", "Soleil… "])


def test_dealing_marks_exactly_the_true_pairs_and_uses_no_pair_twice():
    rows = [f"en {n}\tfr {n}" for n in range(100)] + ["EN  7\tother", "other\tfr 8"]
    text = jobs.ParallelText(files=inputs(write("p.tsv", "\n".join(rows))), languages=EN_FR)
    facts = run(dealing, jobs.Deal(text=text, dealing=Dealing(sentences=10, true_share=0.39)))
    a, b = ([int(line[3:]) for line in stream_lines(f)] for f in Documents(Path("cell")).files)
    true = [(i, b.index(number)) for i, number in enumerate(a) if number in b]
    assert list(GOLD.frame(Path("cell")).itertuples(index=False)) == true
    assert [(i // 10, j // 10) for i, j in true] == [(n, n) for n in range(5) for _ in range(3)]
    assert len(set(a)) == len(set(b)) == 50
    assert (facts["documents"], facts["repeated"], facts["gold"]) == (5, 2, 15)


def test_a_place_in_a_dealt_document_tells_nothing():
    pairs = ((str(n), str(n)) for n in range(10_000))
    places = [p for _, true in dealing.deal(pairs, Dealing(), random.Random(0)) for p in true]
    assert sum(i == j for i, j in places) / len(places) == pytest.approx(1 / 30, abs=0.015)


TITLES = [
    "Rock 'n' roll",
    "Paris, Texas (film)",
    "AC\\DC",
    '"Heroes"',
    "A),(1,'en','B",
    "NULL",
    "Été",
]
DUMP = r"""-- MySQL dump
CREATE TABLE `langlinks` (`ll_from` int(8) unsigned, `ll_lang` varbinary(35) NOT NULL DEFAULT '');
INSERT INTO `langlinks` VALUES (0,'de','Rock'),(0,'en','Rock \'n\' roll');
INSERT INTO `langlinks` VALUES
(1,'en','Paris,_Texas (film)'),
(2,'en','AC\\DC'),
(3,'en','\"Heroes\"'),(4,'en','A),(1,\'en\',\'B'),(5,'en','NULL'),(6,'en','Été'),
(7,'en','Moved away'),(8,'en','NULL'),(99,'en','Unlinked'),(9,'de','Cut """


def joining(links, languages=EN_FR, most=None):
    en = pd.DataFrame({"title": [*TITLES, "Unlinked"], "id": [str(50 + n) for n in range(8)]})
    en["text"] = [f"English {n}. More." for n in range(8)]
    fr = pd.DataFrame(
        {"id": map(str, range(10)), "title": "x", "text": [f"Texte {n}." for n in range(10)]}
    )
    for name, frame in {"en0": en[:3], "en1": en[3:], "fr": fr}.items():
        frame.to_parquet(f"{name}.parquet", index=False)
    shards = {"en": inputs("en0.parquet", "en1.parquet"), "fr": inputs("fr.parquet")}
    return jobs.JoinWikipedia(
        articles=[shards[code] for code in languages],
        links=inputs(write("langlinks.sql.gz", links))[0],
        linking_side=languages.index("fr"),
        languages=languages,
        most_documents=most,
    )


@pytest.mark.parametrize("order", [1, -1])
def test_the_wikipedia_join_with_awkward_titles(order):
    facts = run(wikipedia, joining(DUMP.encode() + b"\xc3');\n", EN_FR[::order]))
    assert stored() == [([f"English {n}.", "More."], [f"Texte {n}."])[::order] for n in range(7)]
    english, french = (unlinked_file(Path("cell"), side).read_text() for side in "ab"[::order])
    assert (english, french) == ("English 7.\nMore.\n", "Texte 8.\nTexte 9.\nTexte 7.\n")
    assert (facts["links"], facts["titles_not_found"], facts["one_sided"]) == (10, 1, 4)
    assert inspect(Path("langlinks.sql.gz"), "wikipedia")["labels"] == {"en": 10, "de": 2}
    assert not list(Path("cell").glob("*.db"))


def test_a_rehearsal_stops_the_join_early():
    assert run(wikipedia, joining(DUMP + "');", most=2))["documents"] == 2


@given(st.lists(st.text("a雨'\"\\(),;1", min_size=1, max_size=12), min_size=1, max_size=5))
def test_any_titles_come_back_from_a_dump(titles):
    escaped = (re.sub(r"""['"\\]""", r"\\\g<0>", title) for title in titles)
    values = ",".join(f"({page},'en','{title}')" for page, title in enumerate(escaped))
    dump = write("any.sql", f"INSERT INTO `langlinks` VALUES {values};\n-- Dump completed\n")
    assert list(read_links(dump)) == [(str(n), "en", title) for n, title in enumerate(titles)]


def test_a_dump_that_is_cut_short_or_has_an_endless_line_is_refused(monkeypatch):
    with pytest.raises(UserError, match=r"cut.sql:8: the dump ends inside a statement"):
        list(read_links(write("cut.sql", DUMP)))
    monkeypatch.setattr(lines, "LONGEST_LINE", 1000)
    with pytest.raises(UserError, match=r"long.sql.gz:1: the line is over"):
        list(read_links(write("long.sql.gz", "a" * 2000)))


def test_the_other_wikipedias_dump_is_refused():
    with pytest.raises(UserError, match="It must be frwiki's langlinks dump"):
        run(wikipedia, joining("INSERT INTO `langlinks` VALUES (50,'fr','Rock');"))
