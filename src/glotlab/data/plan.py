"""From a corpus, a location or a model's name to the cells that fetch and read it."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

from glotlab.cells.contents import content_hash
from glotlab.cells.job import Input, Job
from glotlab.cells.planner import Planner
from glotlab.config.corpora import Columns, Corpus, HubModel
from glotlab.config.types import Split
from glotlab.data.jobs import Download, FetchModel, Generate, Portion, Read, Unpack
from glotlab.errors import UserError

UNAVAILABLE = "unavailable"  # the key of an input that cannot be had


def unavailable(planner: Planner, problem: str) -> Input:
    """Note a problem and plan on, so that one run finds them all. No job runs on this input."""
    planner.problems.append(problem)
    return Input(path=Path(UNAVAILABLE), key=UNAVAILABLE)


def plan_files(planner: Planner, corpus: Corpus, names: Iterable[str]) -> tuple[Input, ...]:
    return tuple(plan_file(planner, corpus, name) for name in names)


def plan_file(planner: Planner, corpus: Corpus, name: str) -> Input:
    """One file or folder of a corpus: local, downloaded, generated or out of its archive."""
    if corpus.archive is None:
        return plan_location(planner, corpus.base + name, corpus.checksums.get(name))
    archive = plan_location(planner, corpus.archive, corpus.checksums.get(corpus.archive))
    member = corpus.base + name
    cell = planner.add(Unpack(archive=archive, member=member), member)
    # As `zipfile` places it.
    parts = (part for part in member.split("/") if part not in ("", ".", ".."))
    return cell.model_copy(update={"path": cell.path.joinpath(Unpack.members, *parts)})


def plan_location(planner: Planner, location: str, checksum: str | None = None) -> Input:
    if location.startswith("generated:"):
        study, _, file_name = location.removeprefix("generated:").partition("/")
        return planner.add(Generate(study=study), study).part(file_name)
    if "://" not in location:
        return _local(planner, location, checksum)
    url = hub_url(location) if location.startswith("hf://") else location
    if not url.startswith(("https://", "http://")):
        return unavailable(
            planner, f"{location}: a URL must start with https://, http:// or hf://."
        )
    file_name = PurePosixPath(unquote(urlsplit(url).path)).name or "index"
    cell = planner.add(Download(url=url, checksum=checksum, file_name=file_name), file_name)
    return Input(path=cell.path / "file" / file_name, key=checksum or cell.key, record=cell.record)


def _local(planner: Planner, location: str, checksum: str | None = None) -> Input:
    path = Path(location).expanduser()
    try:
        key = content_hash(path)
    except (FileNotFoundError, NotADirectoryError):
        beside = [file.name for file in path.parent.glob("*")]
        if near := get_close_matches(path.name, beside, n=1, cutoff=0.8):
            advice = f"Did you mean {path.with_name(near[0])}?"
        else:
            advice = "" if path.is_absolute() else f"Paths are relative to {Path.cwd()}."
        return unavailable(planner, f"{location}: no such file. {advice}".strip())
    except OSError as error:
        return unavailable(planner, f"{error.filename or location}: {error.strerror}.")
    if checksum and checksum.startswith("sha256:") and checksum != key:
        problem = f"{location} has checksum {key}, but the settings expect {checksum}."
        return unavailable(planner, problem)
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
        problem = f"corpora.{name} has no '{split}' file, and {planner.study} needs one."
        return unavailable(planner, problem)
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
        files=plan_files(planner, corpus, files),
        columns=corpus.columns if corpus.columns != Columns() else None,
        labels=corpus.labels or None,
        portion=portion,
        polarity=polarity,
        non_words=non_words and corpus.format == "conllu",
    )
    return add_split(planner, job, name, split)


def add_split(planner: Planner, job: Job, corpus: str, split: Split) -> Input:
    """Plan a job that writes a table of examples, and note whose they are, for the check."""
    cell = planner.splits.setdefault(corpus, {})[split] = planner.add(job, corpus, split)
    return cell


def plan_pretrained(planner: Planner, name: str) -> Input:
    """A model's folder, from a catalogue name, a local folder or `owner/name[@revision]`."""
    model = planner.catalog.models.get(name)
    if model is None and (name.startswith((".", "/", "~")) or Path(name).is_dir()):
        if not (Path(name).expanduser() / "config.json").is_file():
            problem = f"{name} is not a Hugging Face model folder: it has no config.json."
            return unavailable(planner, problem)
        planner.credit(name, name, "", "")
        return _local(planner, name)
    if model is None:
        hub_name, _, revision = name.partition("@")
        model = HubModel(name=hub_name, revision=revision or None)
    planner.credit(name, f"https://huggingface.co/{model.name}", model.licence, model.credit)
    near = next(iter(get_close_matches(model.name.lower(), planner.catalog.models, 1)), None)
    return planner.add(FetchModel(name=model.name, revision=model.revision, near=near), model.name)
