"""What every reader of tables must cope with: joined files, other sheets and nested values."""

import json
from collections import Counter

import openpyxl
import pytest

from glotlab.data.columns import stream_column
from glotlab.data.formats import bio, documents, pairs, table, vectors
from glotlab.errors import UserError


def saved(folder, name, text):
    (folder / name).write_text(text)
    return folder / name


def jsonl(folder, *records):
    return saved(folder, "a.jsonl", "\n".join(map(json.dumps, records)))


def workbook(folder, **sheets):
    book = openpyxl.Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(folder / "a.xlsx")
    return folder / "a.xlsx"


def texts(path, dropped=None):
    return list(stream_column(path, dropped=dropped))


def by_number(path, dropped):
    return table.read(path, "1", "2", dropped=dropped)


def sentences(path, dropped):
    return [pair[:2] for pair in pairs.read(path, dropped)]


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (table.read, "text,label\nfine,1\ndull,0\n"),
        (table.read, "\ufeffMy reviews\n\n,Text,Label\n0,fine,1\n1,dull,0\n"),
        (by_number, "words,mood\nfine,1\ndull,0\n"),
        (texts, "id,text\n1,fine\n2,dull\n"),
        (texts, "text\nfine\nText\n"),
        (sentences, "bad,good\nit are,it is\n"),
        (sentences, "sentence,label\nit is,True\nit are,False\n"),
        (bio.read, "word,tag\nLima,B-LOC\nis,O\nbig,O\n"),
    ],
)
def test_two_files_that_were_joined_read_as_both(tmp_path, read, text):
    dropped = Counter()
    once = read(saved(tmp_path, "a.csv", text), dropped=dropped)
    assert read(saved(tmp_path, "a.csv", 2 * text), dropped=dropped) == 2 * once
    assert dropped["repeated headers"] == 1


def test_a_first_row_that_is_no_header_may_recur(tmp_path):
    path = saved(tmp_path, "a.csv", 4 * "so fine,good\nso dull,bad\n")
    assert len(table.read(path, "1", "2")) == 8


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (table.read, "text,label\nfine,1\nlabel,text\n0,dull\n"),
        (table.read, "text,label\nfine,1\nreview,class\ndull,0\n"),
        (pairs.read, "good,bad\nit is,it are\nBad,Good\nwe is,we are\n"),
    ],
)
def test_a_second_header_that_differs_is_refused(tmp_path, read, text):
    with pytest.raises(UserError, match=r"a.csv:3: this is a second header"):
        read(saved(tmp_path, "a.csv", text))


def test_no_sheet_vanishes(tmp_path):
    rows = [("text", "label"), ("fine", 1), ("dull", 0)]
    codes = [("label", "meaning"), (1, "good"), (0, "bad")]
    found = table.inspect(workbook(tmp_path, Data=rows, Codes=codes, Empty=[]))
    assert (found["items"], found["dropped"]) == (2, {"rows of the sheet 'Codes'": 3})
    more = [("June",), ("Label", "Text"), (1, "good")]
    with pytest.raises(UserError, match=r"a.xlsx:2: the sheet 'June' has the same header as 'May'"):
        table.read(workbook(tmp_path, May=rows, June=more))


@pytest.mark.parametrize("value", [{"text": "a"}, ["a", {"text": "b"}]])
@pytest.mark.parametrize(
    ("read", "keys"),
    [
        (table.read, ("label", "text")),
        (texts, ("text", "id")),
        (pairs.read, ("good", "bad")),
        (lambda path: list(documents.read([path], ("en", "fr"))), ("en", "fr")),
    ],
)
def test_an_object_is_no_text(tmp_path, read, keys, value):
    record = dict.fromkeys(keys, "a b")
    with pytest.raises(UserError, match=f"a.jsonl:2: '{keys[0]}' holds an object"):
        read(jsonl(tmp_path, record, record | {keys[0]: value}))


@pytest.mark.parametrize("read", [table.read, texts, pairs.read])
def test_fields_that_are_not_read_may_hold_anything(tmp_path, read):
    record = dict.fromkeys(["text", "label", "good", "bad"], "a")
    assert len(read(jsonl(tmp_path, record | {"user": {"name": "x"}, "id": 1, "ID": 2}))) == 1


def test_the_letter_case_of_keys_does_not_count(tmp_path):
    records = [{"en": ["A.", "B."], "fr": "C."}, {"EN": "D.", "Fr": "E."}]
    found = documents.read([jsonl(tmp_path, *records)], ("en", "fr"))
    assert [linked.texts for linked in found] == [("A.\nB.", "C."), ("D.", "E.")]
    with pytest.raises(UserError, match=r"a.jsonl:2: either of 'text' and 'TEXT'"):
        texts(jsonl(tmp_path, {"text": "a"}, {"text": "b", "TEXT": "c"}))
    assert bio.read(jsonl(tmp_path, {"Tokens": ["a"], "NER_tags": ["O"]}))[0].labels == ["O"]


@pytest.mark.parametrize("title", ["Vectors\n", "My own vectors\n\n", "Run 7\n# of today\n"])
def test_vectors_may_have_a_title_above_their_header(tmp_path, title):
    words, found = vectors.read(saved(tmp_path, "a.vec", f"{title}2 2\na 1 2\nb 3 4\n"))
    assert (words, found.tolist()) == (["a", "b"], [[1, 2], [3, 4]])


def test_without_a_header_the_odd_line_of_vectors_is_blamed(tmp_path):
    with pytest.raises(UserError, match=r"a.vec:1: expected a word and 2 numbers.*found 1.$"):
        vectors.read(saved(tmp_path, "a.vec", "Run 7\na 1 2\nb 3 4\n"))
