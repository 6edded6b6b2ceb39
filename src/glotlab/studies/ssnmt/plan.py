"""Which jobs the SSNMT settings call for."""

from glotlab.cells.job import Input
from glotlab.cells.planner import Planner
from glotlab.errors import UserError
from glotlab.report.steps import plan_analysis, plan_section
from glotlab.studies.ssnmt import jobs
from glotlab.studies.ssnmt.settings import LSTM, StudySettings, Transformer
from glotlab.studies.ssnmt.sources import Sources
from glotlab.studies.ssnmt.systems import CONTROLS, MAIN
from glotlab.vectors.jobs import Word2Vec

SMOKE_TRAINING = {"epochs": 1, "max_rounds": 2, "dev_sentences": 4}
SMOKE_TEST_SENTENCES, SMOKE_WORDS = 4, 200_000
NO_CEILING = "The ceiling is left out: only documents dealt from parallel text have gold pairs."


def plan(planner: Planner, settings: StudySettings) -> None:
    grid, shared = Grid(planner, settings), planner.settings
    seeds = shared.seeds[: 1 if shared.smoke else settings.max_seeds]
    runs: list[jobs.Run] = []
    notices = set()
    for architecture in ("transformer", "lstm"):
        systems = getattr(settings, architecture).systems
        if "gold" in systems and not grid.sources.is_dealt:
            systems = [system for system in systems if system != "gold"]
            notices.add(NO_CEILING)
        if shared.smoke:
            systems = [MAIN] if MAIN in systems else systems[:1]
        runs += [grid.run(architecture, system, seed) for system in systems for seed in seeds]
    if not runs:
        raise UserError(f"ssnmt: {NO_CEILING} Name another system.")
    collect = jobs.Collect(
        corpus=settings.corpus,
        languages=settings.languages,
        documents=grid.documents,
        encoded=grid.encoded,
        held_out=grid.held_out,
        checked=grid.checked,
        runs=tuple(runs),
    )
    analysis = plan_analysis(planner, collect, "estimates.parquet")
    plan_section(planner, analysis, notices=notices)


class Grid:
    """The cells that all translators share, and those of each."""

    def __init__(self, planner: Planner, settings: StudySettings) -> None:
        self.planner, self.settings, self.smoke = planner, settings, planner.settings.smoke
        self.sources = Sources(planner, settings)
        self.documents = self.sources.documents()
        texts = self.sources.held_out()
        self.held_out = {
            split: planner.add(jobs.ReadHeldOut(text=text), settings.corpus, split)
            for split, text in texts.items()
        }
        first, second = map(self.sources.monolingual, settings.languages)
        encode = jobs.Encode(
            languages=settings.languages,
            documents=self.documents,
            monolingual=(first, second),
            vocabulary=settings.vocabulary,
            max_length=settings.max_length,
            smallest_pool=settings.smallest_pool,
        )
        self.encoded = planner.add(encode, settings.corpus)
        check = jobs.Check(
            documents=self.documents,
            encoded=self.encoded,
            held_out=self.held_out,
            origins={split: text.names() for split, text in texts.items()},
            min_count=settings.word2vec.min_count,
        )
        self.checked = planner.add(check, settings.corpus)

    def run(self, architecture: str, system: str, seed: int) -> jobs.Run:
        shared, label = self.planner.settings, (architecture, system, f"seed{seed}")
        recipe = self.recipe(getattr(self.settings, architecture), system, seed)
        trained, tested = self.planner.add(recipe, *label), None
        if test := self.held_out.get("test"):
            evaluate = jobs.Evaluate(
                recipe=recipe,
                trained=trained,
                test=test,
                sentences=SMOKE_TEST_SENTENCES if self.smoke else None,
                search=self.settings.search,
                run=shared.folder.name,
                keep=shared.keeps_model(seed),
            )
            tested = self.planner.add(evaluate, *label)
        export = jobs.Export(trained=trained, documents=self.documents, encoded=self.encoded)
        return jobs.Run(
            architecture=architecture,
            system=system,
            seed=seed,
            trained=trained,
            exported=self.planner.add(export, *label),
            tested=tested,
            keep=shared.keeps_model(seed),
        )

    def recipe(self, model: LSTM | Transformer, system: str, seed: int) -> jobs.Train:
        rule = self.settings.rule(MAIN if system == "frozen" else system)
        return jobs.Train(
            encoded=self.encoded,
            embeddings=self.embeddings(model.network.width, seed),
            languages=self.settings.languages,
            transformer=model.network if isinstance(model, Transformer) else None,
            lstm=model.network if isinstance(model, LSTM) else None,
            training=model.training.model_copy(update=SMOKE_TRAINING if self.smoke else {}),
            rule=None if system in ("random", "gold") else rule,
            control=next((control for control in CONTROLS if control == system), None),
            gold=self.documents if system == "gold" else None,
            dev=self.held_out.get("dev"),
            seed=seed,
            precision=self.planner.settings.keyed_precision,
        )

    def embeddings(self, width: int, seed: int) -> Input:
        changes = {"dimensions": width} | ({"epochs": 1} if self.smoke else {})
        encoded, spaces = self.encoded, []
        for side, language in zip("ab", self.settings.languages, strict=True):
            job = Word2Vec(
                sentences=encoded.part(side),
                settings=self.settings.word2vec.model_copy(update=changes),
                seed=seed,
                most_words=SMOKE_WORDS if self.smoke else None,
            )
            spaces.append(self.planner.add(job, "ssnmt", language, f"seed{seed}"))
        embed = jobs.Embed(
            encoded=encoded, spaces=(spaces[0], spaces[1]), mapping=self.settings.mapping
        )
        return self.planner.add(embed, f"width{width}", f"seed{seed}")
