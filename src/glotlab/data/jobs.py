"""Jobs that get data onto the disk and read it, and how to plan them."""

from pathlib import Path, PurePosixPath
from typing import Annotated
from urllib.parse import unquote, urlsplit

from glotlab.cells.contents import content_hash
from glotlab.cells.job import UNKEYED, Input, Job
from glotlab.cells.planner import Planner
from glotlab.config.corpora import Columns, Corpus, HubModel
from glotlab.config.types import Section, Split
from glotlab.errors import UserError


class Download(Job):
    step = "download"
    runner = "glotlab.data.download"
    stage = "fetch"

    url: str
    checksum: str | None
    file_name: Annotated[str, UNKEYED]


class FetchModel(Job):
    step = "fetch_model"
    runner = "glotlab.data.hub"
    stage = "fetch"

    name: str
    revision: str | None


class Generate(Job):
    """Write one study's files in the generated languages."""

    step = "generate"
    stage = "check"

    study: str

    def module(self) -> str:
        return f"glotlab.studies.{self.study}.demo_data"


class Portion(Section):
    """One split of a corpus that came as a whole."""

    split: Split
    dev_share: float
    test_share: float
    seed: int


class Read(Job):
    """Turn one split of a labelled corpus into a table of examples."""

    step = "read"
    runner = "glotlab.data.read"
    stage = "check"

    format: str
    files: tuple[Input, ...]
    columns: Columns | None = None
    labels: dict[str, str] | None = None
    portion: Portion | None = None
    polarity: bool = False  # the usual names of two classes become `negative` and `positive`
    non_words: bool = False  # CoNLL-U range lines and empty nodes are read as words


def plan_file(planner: Planner, corpus: Corpus, name: str) -> Input:
    """One file or folder of a corpus: local, downloaded or generated."""
    return plan_location(planner, corpus.base + name, corpus.checksums.get(name))


def plan_location(planner: Planner, location: str, checksum: str | None = None) -> Input:
    if location.startswith("generated:"):
        study, _, file_name = location.removeprefix("generated:").partition("/")
        cell = planner.add(Generate(study=study), study)
        return Input(path=cell.path / file_name, key=f"{cell.key}/{file_name}", record=cell.record)
    if "://" not in location:
        return _local(location, checksum)
    url = hub_url(location) if location.startswith("hf://") else location
    if not url.startswith(("https://", "http://")):
        raise UserError(f"{location}: a URL must start with https://, http:// or hf://.")
    file_name = PurePosixPath(unquote(urlsplit(url).path)).name or "index"
    cell = planner.add(Download(url=url, checksum=checksum, file_name=file_name), file_name)
    return Input(path=cell.path / "file" / file_name, key=checksum or cell.key, record=cell.record)


def _local(location: str, checksum: str | None = None) -> Input:
    path = Path(location).expanduser()
    if not path.exists():
        raise UserError(f"{location}: no such file. Paths are relative to {Path.cwd()}.")
    key = content_hash(path)
    if checksum and checksum.startswith("sha256:") and checksum != key:
        raise UserError(f"{location} has checksum {key}, but the settings expect {checksum}.")
    return Input(path=path, key=key)


def hub_url(location: str) -> str:
    """`hf://[datasets/]owner/name[@revision]/path` as an ordinary URL."""
    rest = location.removeprefix("hf://")
    kind = "datasets/" if rest.startswith("datasets/") else ""
    parts = rest.removeprefix(kind).split("/", 2)
    if len(parts) < 3:
        raise UserError(f"{location}: write hf://datasets/OWNER/NAME[@REVISION]/PATH.")
    owner, (name, _, revision), path = parts[0], parts[1].partition("@"), parts[2]
    return f"https://huggingface.co/{kind}{owner}/{name}/resolve/{revision or 'main'}/{path}"


def has_split(corpus: Corpus, split: Split) -> bool:
    return bool(getattr(corpus, split) or corpus.file or (split == "dev" and corpus.train))


def plan_split(
    planner: Planner, name: str, split: Split, *, polarity: bool = False, non_words: bool = False
) -> Input:
    """The cell that holds one split of a labelled corpus as a table of examples."""
    corpus = planner.corpus(name)
    if not has_split(corpus, split):
        raise UserError(f"corpora.{name} has no '{split}' file, and {planner.study} needs one.")
    if corpus.file and (corpus.train or corpus.dev or corpus.test):
        raise UserError(f"corpora.{name}: give either 'file' or 'train', 'dev' and 'test'.")
    files, portion = getattr(corpus, split), None
    if corpus.file or (split != "test" and not corpus.dev):  # dev data is then set aside from train
        files = corpus.file or corpus.train
        portion = Portion(
            split=split,
            dev_share=corpus.dev_share,
            test_share=corpus.test_share if corpus.file else 0,
            seed=corpus.split_seed,
        )
    job = Read(
        format=corpus.format,
        files=tuple(plan_file(planner, corpus, file) for file in files),
        columns=corpus.columns if corpus.columns != Columns() else None,
        labels=corpus.labels or None,
        portion=portion,
        polarity=polarity,
        non_words=non_words and corpus.format == "conllu",
    )
    return planner.add(job, name, split)


def plan_pretrained(planner: Planner, name: str) -> Input:
    """A model's folder, from a catalogue name, a local folder or `owner/name[@revision]`."""
    model = planner.catalog.models.get(name)
    if model is None and (name.startswith((".", "/", "~")) or Path(name).is_dir()):
        if not (Path(name).expanduser() / "config.json").is_file():
            raise UserError(f"{name} is not a Hugging Face model folder: it has no config.json.")
        planner.credit(name, name, "", "")
        return _local(name)
    if model is None:
        hub_name, _, revision = name.partition("@")
        model = HubModel(name=hub_name, revision=revision or None)
    planner.credit(name, f"https://huggingface.co/{model.name}", model.licence, model.credit)
    return planner.add(FetchModel(name=model.name, revision=model.revision), model.name)
