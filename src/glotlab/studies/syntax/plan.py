"""Which jobs the syntax settings call for."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import product
from string import ascii_lowercase

from glotlab.cells.job import Input
from glotlab.cells.planner import ModelText, Planner
from glotlab.config.corpora import Corpus
from glotlab.data.plan import plan_file, plan_files, plan_location
from glotlab.encoders.jobs import TINY, plan_model
from glotlab.errors import UserError
from glotlab.report.steps import plan_analysis, plan_section
from glotlab.studies.syntax import jobs
from glotlab.studies.syntax.published import FREQUENT_VERBS, HUMAN, ORIGINAL
from glotlab.studies.syntax.settings import Checkpoint, StudySettings

SMOKE_STEPS, SMOKE_DEV_WORDS, SMOKE_PAIRS = 3, 2000, 20
GRNN_SITE = "https://dl.fbaipublicfiles.com/colorless-green-rnns/"
GRNN = Checkpoint(
    weights=f"{GRNN_SITE}best-models/English/hidden650_batch128_dropout0.2_lr20.0.pt",
    vocabulary=f"{GRNN_SITE}training-data/English/vocab.txt",
)


def plan(planner: Planner, settings: StudySettings) -> None:
    starts = {ascii_lowercase[i]: str(Fraction(i, settings.slices)) for i in range(settings.slices)}
    if planner.settings.smoke:
        settings, starts = _rehearsal(settings), {"a": starts["a"]}
    text = _text(planner, settings)
    pairs = {name: _pairs(planner, name, settings.sample) for name in settings.pairs}
    survey = jobs.Survey(
        text=text,
        words=settings.words,
        starts=starts,
        pairs=pairs,
        batch_size=settings.training.batch_size,
        dev_words=settings.training.dev_words,
        dev_origin=_dev_origin(planner, settings.text),
    )
    collect = jobs.Collect(
        survey=planner.add(survey, settings.text),
        pairs=pairs,
        order=settings.pairs,
        runs=(
            *_grid(planner, settings, text, starts, pairs),
            *(_pretrained(planner, settings, name, pairs) for name in settings.models),
        ),
    )
    human = {ORIGINAL: HUMAN, FREQUENT_VERBS: HUMAN} | settings.human
    analysis = plan_analysis(
        planner,
        collect,
        "accuracy.parquet",
        jobs.Analyse,
        scoring=settings.scoring,
        extrapolation=_extrapolated_sizes(settings),
        human={name: human[name] for name in pairs if name in human},
        other_lstms=tuple(name for name in settings.models if name in _checkpoints(settings)),
    )
    plan_section(
        planner, analysis, jobs.Present, scoring=settings.scoring, bayes_unit=settings.bayes_unit
    )


def _corpus(planner: Planner, name: str, *formats: str) -> Corpus:
    corpus = planner.corpus(name)
    if corpus.format not in formats:
        raise UserError(f"corpora.{name} has format {corpus.format}, where {formats[0]} is needed.")
    return corpus


def _text(planner: Planner, settings: StudySettings) -> Input:
    corpus = _corpus(planner, settings.text, "text", "table")
    stated = {"tokenised": True} if corpus.tokenised else {}
    stated |= {"lower_case": False} if corpus.keep_case else {}
    if bool(corpus.train) == bool(corpus.file):
        raise UserError(f"corpora.{settings.text}: give either 'train' or 'file'.")
    word_list = None
    if isinstance(settings.vocabulary, str):
        listed = _corpus(planner, settings.vocabulary, "text")
        if len(listed.file) != 1:
            raise UserError(f"corpora.{settings.vocabulary}: a vocabulary is one 'file'.")
        word_list = plan_file(planner, listed, listed.file[0])
    job = jobs.Prepare(
        train=plan_files(planner, corpus, corpus.train or corpus.file),
        dev=plan_files(planner, corpus, corpus.dev),
        dev_share=None if corpus.dev else corpus.dev_share,
        reading=settings.reading.model_copy(update=stated),
        word_list=word_list,
        commonest=settings.vocabulary if isinstance(settings.vocabulary, int) else None,
        table=corpus.format == "table",
        column=corpus.columns.text,
    )
    return planner.add(job, settings.text)


def _dev_origin(planner: Planner, name: str) -> str:
    return ", ".join(planner.corpus(name).dev) or f"corpora.{name}.dev_share"


def _pairs(planner: Planner, name: str, sample: int | None) -> Input:
    files: list[tuple[str | None, Input]] = []
    if name == FREQUENT_VERBS and name not in planner.settings.corpora:
        credit = "Templates of Marvin and Linzen 2018, with verbs from Mueller et al. 2020"
        planner.credit(name, "expanded by glotlab", "MIT and Apache-2.0", credit)
    else:
        corpus = _corpus(planner, name, "pairs")
        parts = [(None, (*corpus.file, *corpus.test)), *corpus.files.items()]
        files = [(part, plan_file(planner, corpus, f)) for part, names in parts for f in names]
        if not files:
            raise UserError(f"corpora.{name} needs a 'file', or 'files' by construction.")
    job = jobs.ReadPairs(
        files=tuple(files), agreement=name in (ORIGINAL, FREQUENT_VERBS), sample=sample
    )
    return planner.add(job, name)


def _grid(
    planner: Planner,
    settings: StudySettings,
    text: Input,
    starts: dict[str, str],
    pairs: dict[str, Input],
) -> Iterator[jobs.Run]:
    shared = planner.settings
    seeds = shared.seeds[: settings.max_seeds]
    for words, width, name, seed in product(settings.words, settings.widths, starts, seeds):
        label = (f"{words}words", f"width{width}", name, f"seed{seed}")
        recipe = jobs.Train(
            text=text,
            words=words,
            start=starts[name],
            width=width,
            training=settings.training,
            seed=seed,
            precision=shared.keyed_precision,
        )
        score = jobs.Score(
            recipe=recipe,
            trained=planner.add(recipe, *label),
            pairs=tuple(sorted(pairs.values(), key=lambda cell: cell.key)),
            full_stop=settings.full_stop,
            run=shared.folder.name,
            keep=shared.keeps_model(seed),
        )
        yield jobs.Run(
            model="lstm",
            words=words,
            width=width,
            slice=name,
            seed=seed,
            scored=dict.fromkeys(pairs, planner.add(score, *label)),
            trained=score.trained,
            keep=score.keep,
        )


def _checkpoints(settings: StudySettings) -> dict[str, Checkpoint]:
    return {"grnn": GRNN} | settings.checkpoints


def _pretrained(
    planner: Planner, settings: StudySettings, name: str, pairs: dict[str, Input]
) -> jobs.Run:
    model: dict
    if checkpoint := _checkpoints(settings).get(name):
        credit = "Gulordava, Bojanowski, Grave, Linzen and Baroni 2018"
        terms = ("CC BY-NC 4.0", credit) if checkpoint.weights == GRNN.weights else ("", "")
        planner.credit(name, checkpoint.weights, *terms)
        model = checkpoint.model_dump(include={"lower_case", "capitalise"}) | {
            "model": plan_location(planner, checkpoint.weights),
            "word_list": plan_location(planner, checkpoint.vocabulary),
        }
    else:
        model = {"model": plan_model(planner, name)}
    if name != TINY:  # which does not exist before it is trained
        check = jobs.CheckModel(model=model["model"], name=name, word_list=model.get("word_list"))
        planner.add(check, name)
    scored = {}
    for set_name, cell in pairs.items():
        job = jobs.Compare(
            **model,
            name=name,
            pairs=cell,
            sample=settings.models_sample,
            full_stop=settings.full_stop,
            masked_scoring=settings.masked_scoring,
            precision=planner.settings.keyed_precision,
        )
        scored[set_name] = planner.add(job, name, set_name)
        if not checkpoint:  # a pickled LSTM has no subwords
            sentences = partial(_good_sentences, job)
            planner.model_texts.append(ModelText(name, job.model, set_name, sentences))
    return jobs.Run(model=name, scored=scored)


def _good_sentences(job: jobs.Compare) -> list[str]:
    from glotlab.studies.syntax.cell_tables import read_pair_set  # planning must not load pyarrow

    return read_pair_set(job.pairs.path, job.sample)["good"].to_pylist()


def _extrapolated_sizes(settings: StudySettings) -> tuple[int, int] | None:
    """The sizes that were asked for, where the grid has them, and otherwise its two largest."""
    asked = settings.extrapolation
    if asked and {asked.start, asked.end} <= set(settings.words):
        return asked.start, asked.end
    return (settings.words[-2], settings.words[-1]) if len(settings.words) > 1 else None


def _rehearsal(settings: StudySettings) -> StudySettings:
    """The widest model on the smallest slice, for a few steps."""
    brief = {"max_steps": SMOKE_STEPS, "dev_words": SMOKE_DEV_WORDS}
    changes = {
        "words": settings.words[:1],
        "widths": settings.widths[-1:],
        "max_seeds": 1,
        "sample": SMOKE_PAIRS,
        "training": settings.training.model_copy(update=brief),
    }
    return settings.model_copy(update=changes)
