import csv
import gzip
import json

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from glotlab.data.formats import bio
from glotlab.data.inspection import inspect
from glotlab.errors import UserError
from tests.support.places import CORPORA

CLEAN = "Ada\tB-PER\nKing\tI-PER\nleft\tO\n\nLima\tB-LOC\n"
EXPECTED = [(["Ada", "King", "left"], ["B-PER", "I-PER", "O"]), (["Lima"], ["B-LOC"])]
WORDS = [words for words, _ in EXPECTED]


def read(path, content=None, **options):
    if content is not None:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return [(example.words, example.labels) for example in bio.read(path, **options)]


def parquet(folder, metadata=None, **columns):
    pq.write_table(pa.table(columns, metadata=metadata), folder / "a.parquet")
    return folder / "a.parquet"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.rstrip(),
        CLEAN.replace("\t", "   "),
        CLEAN.replace("\t", "\tNNP\tI-NP\t"),
        "\n\n" + CLEAN.replace("\n\n", "\n\t\n \n"),
        "-DOCSTART- -X- O\n\n# id = 1\n" + CLEAN,
        "Token\tTag\n" + CLEAN,
        CLEAN.replace("B-", "I-"),
        CLEAN.replace("I-PER", "E-PER").replace("B-LOC", "S-LOC"),
        CLEAN.replace("I-PER", "L-PER").replace("B-LOC", "U-LOC"),
        CLEAN.replace("B-", "b-").replace("\tO", "\to"),
        CLEAN.replace("I-PER", "I-per"),
        CLEAN.replace("\t", ","),
        CLEAN.replace("\t", ", "),
        "Word;Label;\n" + CLEAN.replace("\t", ";").replace("\n", ";\n"),
        "My corpus\t\n\t\n" + CLEAN,
        "My corpus, part 2\nID,Token,NER\n1,Ada,B-PER\n2,King,I-PER\n3,left,O\n,,\n4,Lima,B-LOC",
        "Sentence #,Word,Tag\ns1,Ada,B-PER\n,King,I-PER\n,left,O\ns2,Lima,B-LOC\n",
        "1\tAda\tB-PER\t-\n2\tKing\tI-PER\t-\n3\tleft\tO\t-\n\n1\tLima\tB-LOC\t-\n",
        "B-PER Ada\nI-PER King\nO left\n\nB-LOC Lima\n",
        '"Ada"\t"B-PER"\n"King"\t"I-PER"\n"left"\t"O"\n\n"Lima"\t"B-LOC"\n',
        "# text = vitamin B-12\n" + CLEAN,
        "qu:Ada\tB-PER\nqu:King\tI-PER\nqu:left\tO\n\nqu:Lima\tB-LOC\n",
    ],
)
def test_ways_of_writing_one_file(tmp_path, content):
    assert read(tmp_path / "a.txt", content) == EXPECTED
    assert inspect(tmp_path / "a.txt")["entities"] == 2


def test_a_workbook_and_json_lines(tmp_path):
    book = openpyxl.Workbook()
    for line in ["token\ttag", *CLEAN.splitlines()]:
        book.active.append(line.split("\t"))
    book.save(tmp_path / "a.xlsx")
    assert read(tmp_path / "a.xlsx") == EXPECTED
    lines = (json.dumps({"tokens": words, "ner_tags": tags}) for words, tags in EXPECTED)
    assert read(tmp_path / "a.jsonl", "\n".join(lines)) == EXPECTED
    assert (
        inspect(tmp_path / "a.jsonl")["format"] == inspect(tmp_path / "a.xlsx")["format"] == "bio"
    )


def test_commas_and_quotes_are_words_in_a_file_of_commas(tmp_path):
    content = 'a,O\n,,O\n",",O\n",O\n"""",O\n"1,5",O\n'
    assert read(tmp_path / "a.csv", content)[0][0] == ["a", ",", ",", '"', '"', "1,5"]


def test_where_two_columns_hold_tags_the_user_chooses(tmp_path):
    nested = "1\tFC\tB-ORG\tO\n2\tKöln\tI-ORG\tB-LOC\n3\tsiegt\tO\tO\n"
    with pytest.raises(UserError, match=r":1: columns 3 and 4 hold tags"):
        read(tmp_path / "a.tsv", nested)
    assert read(tmp_path / "a.tsv", label="3") == [
        (["FC", "Köln", "siegt"], ["B-ORG", "I-ORG", "O"])
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("in O\nNew York B-LOC\nnow O\n", ":2: expected 2 columns, found 3"),
        ("Ada\tPER\n\nleft\tO\n", ":1: expected a word and a tag"),  # which is no title
    ],
)
def test_no_word_is_lost_in_silence(tmp_path, content, message):
    with pytest.raises(UserError, match=message):
        read(tmp_path / "a.bio", content)


@pytest.mark.parametrize("text", ["send an e-mail\n", "O gato dorme\nO cão\nEla viu o mar\n"])
def test_running_text_is_not_taken_for_tags(tmp_path, text):
    (tmp_path / "a.txt").write_text(text)
    assert inspect(tmp_path / "a.txt")["format"] == "text"


def test_compressed(tmp_path):
    assert read(tmp_path / "a.tsv.gz", gzip.compress(CLEAN.encode())) == EXPECTED


@pytest.mark.parametrize(
    ("written", "words"),
    [
        (["qu:Lima", "qu:9:15", "qu::"], ["Lima", "9:15", ":"]),
        (["zh-min-nan:a", "zh-min-nan:b"], ["a", "b"]),
        (['""""', '","', '"1,5"', '"a"', '""'], ['"', ",", "1,5", '"a"', '""']),
        (["9:15", "re:x"], None),
        (["re:x", "y"], None),
        (["null", "nan", "NA", "#", "# 1"], None),
        (['"', "Go", '"', "12 500", "a\u2028b", "\u00a0"], None),
    ],
)
def test_words_lose_only_a_language_prefix_or_a_spreadsheets_quotes(tmp_path, written, words):
    content = "".join(f"{word}\tO\n" for word in written)
    assert read(tmp_path / "a.bio", content) == [(words or written, ["O"] * len(written))]


WORD = st.text(st.characters(categories=["L", "N", "P", "S"], exclude_characters=':"'), min_size=1)


@given(st.lists(st.lists(WORD, min_size=1, max_size=4), max_size=4), st.sampled_from("\t "))
def test_any_words_come_back(tmp_path_factory, sentences, separator):
    content = "\n".join("".join(f"{w}{separator}B-X\n" for w in words) for words in sentences)
    found = read(tmp_path_factory.getbasetemp() / "any.bio", content)
    assert found == [(words, ["B-X"] * len(words)) for words in sentences]


@pytest.mark.parametrize("row", ["Lima", "Lima\tLOC", "Lima\t5", "Lima,B-LOC", "\tB-LOC"])
def test_a_bad_row_is_named(tmp_path, row):
    with pytest.raises(UserError, match=r"a\.bio:3: expected a word"):
        read(tmp_path / "a.bio", f"Ada\tB-PER\n\n{row}\n")


def test_bare_carriage_returns_are_refused(tmp_path):
    with pytest.raises(UserError, match="CR alone"):
        read(tmp_path / "a.bio", CLEAN.replace("\n", "\r"))


def test_wikianns_parquet(tmp_path):
    file = parquet(
        tmp_path, tokens=WORDS, ner_tags=[[1, 2, 0], [5]], langs=[["qu"]] * 2, spans=[[""]] * 2
    )
    assert read(file) == EXPECTED
    assert bio.looks_like(file)
    assert inspect(file, "bio")["entities"] == 2


def test_parquet_that_names_its_tags(tmp_path):
    feature = {"feature": {"names": ["B-LOC", "B-PER", "I-PER", "O"], "_type": "ClassLabel"}}
    metadata = {"huggingface": json.dumps({"info": {"features": {"ner_tags": feature}}})}
    assert read(parquet(tmp_path, metadata, tokens=WORDS, ner_tags=[[1, 2, 3], [0]])) == EXPECTED
    assert read(parquet(tmp_path, tokens=WORDS, ner_tags=[t for _, t in EXPECTED])) == EXPECTED
    assert read(parquet(tmp_path, tokens=WORDS), tagged=False)[1] == (["Lima"], [""])


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"tokens": WORDS, "ner_tags": [[1, 2, 0], [5]]}, "does not say what the tag 1 means"),
        ({"tokens": WORDS, "ner_tags": [["O"] * 3, []]}, ":2: .* one tag for each word"),
        ({"tokens": ["Ada King"], "ner_tags": [["O"]]}, ":1: 'tokens' must be a list"),
        ({"text": ["Ada"]}, "expected the columns"),
    ],
)
def test_bad_parquet_is_explained(tmp_path, columns, message):
    with pytest.raises(UserError, match=message):
        read(parquet(tmp_path, **columns))


def test_other_bytes_under_a_parquet_name(tmp_path):
    with pytest.raises(UserError, match="not a Parquet file"):
        read(tmp_path / "a.parquet", CLEAN)


@pytest.mark.shared
def test_counts_of_the_real_files():
    with (CORPORA / "wikiann/COUNTS.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert len(rows) == 32
    for row in rows:
        found = inspect(CORPORA / "wikiann" / row["path"])
        expected = [int(row[name]) for name in ("sentences", "tokens", "entities")]
        assert [found["items"], found["words"], found["entities"]] == expected
        assert all(found["labels"][f"B-{kind}"] == int(row[kind]) for kind in ("PER", "ORG", "LOC"))
