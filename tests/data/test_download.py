import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace
from unittest import mock

import pytest

from glotlab.cells.workspace import Workspace
from glotlab.config.corpora import Catalog
from glotlab.config.layers import read_shipped
from glotlab.data import download, hub
from glotlab.data.download import fetch
from glotlab.data.hub import needed_files
from glotlab.data.plan import hub_url
from glotlab.errors import UserError
from tests.support.places import CORPORA

DATA = b"hello\n"
SHA256 = f"sha256:{hashlib.sha256(DATA).hexdigest()}"
GIT = "git:ce013625030ba8dba906f756967f9e9ca394464a"  # what `git hash-object` prints


@pytest.fixture
def server(project, monkeypatch):
    """Answers with each (status, body, promised length) of its `answers` in turn."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, body, *promised = self.server.answers.pop(0)
            self.send_response(status)
            self.send_header("Content-Length", str(promised[0] if promised else len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    monkeypatch.setattr(download, "RETRY_WAITS", (0, 0))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        server.host = f"127.0.0.1:{server.server_port}"
        server.url = f"http://{server.host}/my%20data/a.txt"
        server.target = project.folder / "out" / "a.txt"
        yield server
        server.shutdown()


@pytest.mark.parametrize("checksum", [SHA256, GIT])
def test_failures_that_may_pass_are_tried_again(server, checksum):
    server.answers = [(503, b""), (200, DATA[:3], len(DATA)), (200, DATA)]
    assert fetch(server.url, server.target, checksum) == checksum
    assert server.target.read_bytes() == DATA


@pytest.mark.parametrize(
    ("answers", "checksum", "message"),
    [
        ([(404, b"")], SHA256, "HTTP 404"),
        ([(500, b"")] * 3, SHA256, "HTTP 500"),
        ([(200, DATA[:3], len(DATA))] * 3, None, "Could not download"),
        ([(200, b"<!DOCTYPE html><p>Moved")], SHA256, "has checksum"),
        ([(200, b"<!DOCTYPE html><p>Moved")], None, "is a web page"),
    ],
)
def test_a_bad_download_leaves_nothing_and_says_what_to_do(server, answers, checksum, message):
    server.answers = list(answers)
    with pytest.raises(UserError, match=f"{message}.*my data/a.txt and set mirror=DIR"):
        fetch(server.url, server.target, checksum)
    assert not any(server.target.parent.iterdir())
    assert not server.answers


def test_without_a_connection_every_file_gets_the_same_message_at_once(server, monkeypatch):
    monkeypatch.setattr(download.time, "sleep", pytest.fail)
    server.shutdown()
    server.server_close()
    with pytest.raises(UserError, match=f"^There is no connection to {server.host}. Run") as error:
        fetch(server.url, server.target, SHA256)
    assert "a.txt" not in str(error.value)


@pytest.mark.parametrize(
    ("failure", "message"),
    [
        (404, "'mbrt@main' is neither a local folder nor .* Did you mean 'mbert'"),
        (403, "set HF_TOKEN"),
        (None, "Could not fetch the model mbrt@main .no route.. Run the 'fetch' target"),
    ],
)
def test_a_model_that_cannot_be_fetched(project, failure, message):
    error = Exception("no route")
    error.response = failure and SimpleNamespace(status_code=failure)
    plan = project.plan({"typology": {"models": ["mbrt"]}})
    (job,) = (cell.job for cell in plan.cells.values() if cell.rule == "fetch_model")
    with (
        mock.patch.object(hub.HfApi, "model_info", side_effect=error),
        pytest.raises(UserError, match=message),
    ):
        hub.run(job, Workspace(project.folder))


def test_an_unknown_checksum_is_recorded_and_then_enforced(server):
    server.answers = [(200, DATA), (200, b"changed")]
    assert fetch(server.url, server.target) == SHA256
    with pytest.raises(UserError, match=f"not {SHA256}.*delete results/store/pins/"):
        fetch(server.url, server.target)
    assert server.target.read_bytes() == DATA


def test_the_mirror_comes_first_and_is_checked_too(server, project):
    server.answers = [(200, DATA)]
    copy = project.folder / "mirror" / server.host / "my data/a.txt"
    copy.parent.mkdir(parents=True)
    copy.write_bytes(DATA)
    assert fetch(server.url, server.target, SHA256, project.folder / "mirror") == SHA256
    copy.write_bytes(b"edited")
    with pytest.raises(UserError, match=r"a\.txt has checksum"):
        fetch(server.url, server.target, SHA256, project.folder / "mirror")
    assert len(server.answers) == 1


def test_hub_files_are_ordinary_urls():
    assert (
        hub_url("hf://datasets/org/set@abc/qu/train.parquet")
        == "https://huggingface.co/datasets/org/set/resolve/abc/qu/train.parquet"
    )
    assert hub_url("hf://org/model/vocab.txt").endswith(".co/org/model/resolve/main/vocab.txt")


def test_a_model_is_fetched_without_code_or_second_copies():
    files = ["config.json", "modeling.py", "pytorch_model.bin", "tf_model.h5", "onnx/config.json"]
    assert needed_files(files) == ["pytorch_model.bin", "config.json"]
    assert needed_files([*files, "model.safetensors"]) == ["model.safetensors", "config.json"]


def test_the_catalogue_credits_everything():
    catalog = Catalog.model_validate(read_shipped("catalog"))
    entries = catalog.corpora | catalog.models
    assert [name for name, entry in entries.items() if not (entry.licence and entry.credit)] == []
    assert all(len(model.revision) == 40 for model in catalog.models.values())


@pytest.mark.shared
@pytest.mark.parametrize("kind", ["ud", "sentiment"])
def test_the_catalogue_lists_every_upstream_file_with_its_checksum(kind):
    corpora = Catalog.model_validate(read_shipped("catalog")).corpora.values()
    ours = {c.base + file: checksum for c in corpora for file, checksum in c.checksums.items()}
    for line in (CORPORA / kind / "UPSTREAM.tsv").read_text().splitlines()[1:]:
        url = next(field for field in line.split("\t") if field.startswith("https://"))
        assert ours[url].partition(":")[2] in line.split("\t")
