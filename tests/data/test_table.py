import csv
import io
import json
from zipfile import ZipFile

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from glotlab.data.formats import table
from glotlab.data.inspection import format_of
from glotlab.errors import UserError

ROWS = [("1", 'Good, "really"'), ("0", "bad; very\nbad"), ("1", "nan"), ("0", "null"), ("1", "007")]


def delimited(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def read(tmp_path, content, name="a.csv", **columns):
    if content is not None:
        (tmp_path / name).write_bytes(content.encode())
    return [(row.labels[0], row.text) for row in table.read(tmp_path / name, **columns)]


HEADED = [("label", "text"), *ROWS]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", delimited(HEADED)),
        ("a.csv", delimited(ROWS)),
        ("a.csv", delimited(row[::-1] for row in ROWS)),
        ("a.csv", "\ufeff" + delimited(ROWS)),
        ("a.csv", delimited(HEADED, delimiter=";")),
        ("a.csv", "sep=;\n" + delimited(HEADED, delimiter=";")),
        ("a.CSV", delimited([(" Sentiment ", "REVIEW"), *ROWS], quoting=csv.QUOTE_ALL).rstrip()),
        ("a.csv", delimited([("My reviews",), (), *HEADED[:3], ("", ""), *HEADED[3:], ()])),
        ("a.csv", delimited((index, *row) for index, row in enumerate(HEADED))),
        ("a.csv", delimited([*HEADED[:2], ("-", ""), *((f"{y}.0", text) for y, text in ROWS[1:])])),
        ("a.csv", delimited([("My reviews",), (), *ROWS])),
        ("a.csv", delimited([*HEADED, ("Total", "5")])),
        ("a.json", json.dumps([{"text": text, "label": y} for y, text in ROWS], indent=1)),
        ("a.tsv", delimited(HEADED, delimiter="\t")),
        ("a.jsonl", "\n\n".join(json.dumps({"Text": text, "label": int(y)}) for y, text in ROWS)),
    ],
)
def test_files_as_people_save_them(tmp_path, name, content):
    assert read(tmp_path, content, name) == ROWS


def test_parquet_and_spreadsheets(tmp_path):
    frame = pd.DataFrame(ROWS, columns=["stars", "body"]).astype({"stars": float})
    frame.to_parquet(tmp_path / "a.parquet")
    frame.to_excel(tmp_path / "a.xlsx", startrow=2)
    for name in ("a.parquet", "a.xlsx"):
        assert read(tmp_path, None, name, label="Stars") == ROWS


def test_a_workbook_may_open_with_notes_and_understate_its_size(tmp_path):
    with pd.ExcelWriter(tmp_path / "whole.xlsx") as book:
        pd.DataFrame(["Exported today"]).to_excel(
            book, sheet_name="About", header=False, index=False
        )
        pd.DataFrame(ROWS, columns=HEADED[0]).to_excel(book, sheet_name="Data", index=False)
    with ZipFile(tmp_path / "whole.xlsx") as whole, ZipFile(tmp_path / "a.xlsx", "w") as copy:
        assert b"A1:B6" in whole.read("xl/worksheets/sheet2.xml")
        for name in whole.namelist():
            copy.writestr(name, whole.read(name).replace(b"A1:B6", b"A1:B2"))
    assert read(tmp_path, None, "a.xlsx") == ROWS


def test_numbered_classes_of_a_parquet_file_get_its_names(tmp_path):
    """Here 0 is the good one, which the usual reading of 0 and 1 would invert."""
    features = {"label": {"names": ["positive", "negative"], "_type": "ClassLabel"}}
    metadata = {"huggingface": json.dumps({"info": {"features": features}})}
    columns = {"text": ["fine", "dull"], "label": [0, 1]}
    pq.write_table(pa.table(columns, metadata=metadata), tmp_path / "a.parquet")
    assert read(tmp_path, None, "a.parquet") == [("positive", "fine"), ("negative", "dull")]


def test_a_label_has_one_spelling_and_may_be_called_nan(tmp_path):
    content = "label,text\nGood,a\ngood ,b\nGood,c\nnan,d\nNA,e\n"
    assert [label for label, _ in read(tmp_path, content)] == ["Good"] * 3 + ["nan", "NA"]


def test_half_an_emoji_in_json_can_still_be_stored(tmp_path):
    content = '{"label": 1, "text": "\\ud83d\\ude00 cut \\ud83d"}'
    assert read(tmp_path, content, "a.jsonl") == [("1", "\U0001f600 cut \ufffd")]


@pytest.mark.parametrize("line", ["{} {}\n", "__label__{} {}\n", "{1}\t{0}\n"])
def test_a_label_and_a_text_to_a_line_under_any_name(tmp_path, line):
    rows = [("1", "fine, fine"), ("0", "dull, dull"), ("1", "2 stars, no: 5")]
    assert read(tmp_path, "".join(line.format(*row) for row in rows), "a.all") == rows
    assert format_of(tmp_path / "a.all") == "table"


def test_numbered_columns_do_not_take_a_header_for_data(tmp_path):
    assert read(tmp_path, delimited([("mood", "words"), *ROWS]), label="1", text="2") == ROWS
    for rows in (ROWS, HEADED):
        assert read(tmp_path, delimited(rows), label="1", text="2") == ROWS
        assert len(read(tmp_path, delimited(rows), text="2", tagged=False)) == len(ROWS)
    with pytest.raises(UserError, match="counted from 1"):
        read(tmp_path, delimited(ROWS), label="0", text="1")


def test_a_quote_in_plain_tsv_swallows_no_rows(tmp_path):
    rows = [("1", '"'), ("0", "Go"), ("1", '"')]
    assert (
        read(
            tmp_path,
            "".join(f"{text}\t{label}\n" for label, text in rows),
            "a.tsv",
            text="1",
            label="2",
        )
        == rows
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("label,text\n1,a\n0,b, and c\n1,d\n", ":3: expected 2 columns, found 3"),
        ('label,text\n1,"two\nlines"\n,b\n', ":4: this row has no label"),
        ('label,text\n1,a\n0,"open\n1,b\n', ":3: this row is not valid CSV"),
        ("mood,words\n1,a b\n1,c d\n0,e f\n0,g h\n", ":1: cannot tell which columns"),
        ("label,text\n1,\n0,\n1,a\n", ":2: no text here, nor in 1 more"),
        ("label,text,\n1,a,\n0,b, and c\n", ":3: expected 2 columns, found 3"),
        ("label,text\n1,a\nNaN,b\n0,c\n", ":3: this row has no label, only 'NaN'"),
        ("label,text\ngood,a\n#N/A,b\n", ":3: this row has no label, only '#N/A'"),
        ("label,text\r1,a\r0,b\r", ":1: its lines end with CR alone"),
        ("label,text,review\n1,a,b\n", ":1: either of 'text' and 'review'"),
    ],
)
def test_faults_are_located(tmp_path, content, message):
    with pytest.raises(UserError, match=f"a.csv{message}"):
        read(tmp_path, content)


TEXT = st.text(st.sampled_from('ab ,;|\t"\n\u2028é'), min_size=1).map(lambda text: f"x{text}x")


@given(
    st.lists(st.tuples(st.sampled_from("01"), TEXT), min_size=1, max_size=6), st.sampled_from(",;")
)
def test_what_the_csv_module_writes_is_read_back(tmp_path_factory, rows, separator):
    content = delimited([("label", "text"), *rows], delimiter=separator)
    assert read(tmp_path_factory.getbasetemp(), content) == rows


@given(
    st.lists(st.tuples(st.sampled_from(["nan", "é", "7"]), TEXT), min_size=1, max_size=6),
    st.sampled_from(["a.jsonl", "a.jsonl.gz", "a.parquet"]),
)
def test_what_pandas_writes_is_read_back(tmp_path_factory, rows, name):
    rows, folder = [("word", "x"), *rows], tmp_path_factory.getbasetemp()
    frame = pd.DataFrame(rows, columns=["label", "text"])
    if name.endswith("parquet"):
        frame.to_parquet(folder / name)
    else:
        frame.to_json(folder / name, orient="records", lines=True, force_ascii=False)
    assert read(folder, None, name) == rows
