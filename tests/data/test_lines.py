"""Bytes into lines, and the limits on both."""

import bz2
import gzip
import lzma
import random
import zipfile
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glotlab.data import compression
from glotlab.data.archives import unpack
from glotlab.data.inspection import inspect
from glotlab.data.lines import numbered_lines
from glotlab.errors import UserError


def lines_of(path, content):
    path.write_bytes(content)
    return [line for _, line in numbered_lines(path)]


def test_only_a_newline_ends_a_line(tmp_path):
    content = "a\u2028b\nc\u0085d\r\ne\rf\n".encode()
    assert lines_of(tmp_path / "a", content) == ["a\u2028b", "c\u0085d", "e\rf"]


@given(
    st.lists(st.text("aé語 \u2028\x0c", max_size=8), min_size=1).filter(lambda lines: lines[-1]),
    st.sampled_from(["\n", "\r\n"]),
    st.booleans(),
    st.integers(1, 12),
)
def test_lines_come_back_wherever_the_blocks_end(tmp_path_factory, lines, ending, closed, block):
    content = "\ufeff" + ending.join(lines) + ending * closed
    with mock.patch.object(compression, "BLOCK", block):
        assert lines_of(tmp_path_factory.getbasetemp() / "a", content.encode()) == lines


@given(st.integers(0, 30), st.sampled_from([b"\xe9", b"\0"]), st.integers(1, 40))
def test_the_line_that_is_not_utf8_is_named(tmp_path_factory, before, byte, block):
    content = "é\n".encode() * before + b"caf" + byte + b"\nmore\n"
    with (
        mock.patch.object(compression, "BLOCK", block),
        pytest.raises(UserError, match=f"a:{before + 1}: this is not UTF-8"),
    ):
        lines_of(tmp_path_factory.getbasetemp() / "a", content)


@pytest.fixture
def low_limit(monkeypatch):
    monkeypatch.setattr(compression, "ALWAYS_ALLOWED", 2**18)


@pytest.mark.parametrize(("suffix", "packer"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_a_bomb_is_refused(tmp_path, low_limit, suffix, packer):
    path = tmp_path / f"a.txt.{suffix}"
    path.write_bytes(packer.compress(b"a\n" * 2**20))
    with pytest.raises(UserError, match=r"unpacks to over .* 200 times"):
        list(compression.byte_blocks(path))


def test_ordinary_text_may_unpack_to_any_size(tmp_path, low_limit):
    rng = random.Random(0)
    content = "".join(f"word {rng.random()}\n" for _ in range(50_000)).encode()
    assert len(lines_of(tmp_path / "a.gz", gzip.compress(content, 1))) == 50_000


def test_archives_and_workbooks_have_the_same_limit(tmp_path, low_limit):
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr("big", b"a" * 2**21)
    with pytest.raises(UserError, match="unpacks to over"):
        inspect(tmp_path / "a.xlsx")
    with pytest.raises(UserError, match="unpacks to over"):
        unpack(tmp_path / "a.xlsx", "big", tmp_path / "out")
