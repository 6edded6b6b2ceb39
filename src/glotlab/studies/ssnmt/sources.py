"""From a corpus of any of the three formats to the cells of its documents, dev and test set."""

import re
from collections.abc import Sequence
from pathlib import Path

from glotlab.cells.job import Input
from glotlab.cells.planner import Planner
from glotlab.config.corpora import Corpus
from glotlab.config.types import Split
from glotlab.data.jobs import Portion
from glotlab.data.plan import plan_files, unavailable
from glotlab.errors import UserError, suggest
from glotlab.studies.ssnmt import jobs
from glotlab.studies.ssnmt.settings import StudySettings

FORMATS = ("documents", "parallel", "wikipedia")
HELD_OUT: tuple[Split, ...] = ("dev", "test")
SMOKE_DOCUMENTS, SMOKE_SENTENCES = 2000, 100_000
SHARDS = re.compile(r"\*(?=-of-(\d+)\.)")  # as in train-*-of-00041.parquet


class Sources:
    def __init__(self, planner: Planner, settings: StudySettings) -> None:
        self.planner, self.settings, self.name = planner, settings, settings.corpus
        self.known = planner.catalog.corpora | planner.settings.corpora
        self.corpus = self._corpus(self.name, FORMATS)
        self.is_dealt = self.corpus.format == "parallel"
        self.smoke = planner.settings.smoke

    def documents(self) -> Input:
        corpus, settings = self.corpus, self.settings
        most = SMOKE_DOCUMENTS if self.smoke else None
        if corpus.format == "wikipedia":
            return self.planner.add(self._wikipedia(most), self.name)
        if bool(corpus.train) == bool(corpus.file):
            return unavailable(self.planner, f"corpora.{self.name}: give either 'train' or 'file'.")
        job: jobs.Deal | jobs.ReadDocuments
        if text := self.is_dealt and self._text("train"):
            job = jobs.Deal(text=text, dealing=settings.dealing, most_documents=most)
        else:
            job = jobs.ReadDocuments(
                files=self._one_or_two(corpus.train or corpus.file),
                languages=settings.languages,
                split_sentences=settings.split_sentences,
                most_documents=most,
            )
        return self.planner.add(job, self.name)

    def held_out(self) -> dict[str, jobs.ParallelText]:
        """By split, those of the dev and the test set that there are."""
        return {split: text for split in HELD_OUT if (text := self._text(split))}

    def monolingual(self, language: str) -> Input | None:
        if not (name := self.settings.monolingual.get(language)):
            return None
        try:
            corpus = self._corpus(name, ("text", "table"))
        except UserError as error:
            return unavailable(self.planner, str(error))
        job = jobs.ReadMonolingual(
            files=plan_files(self.planner, corpus, corpus.file + corpus.train),
            format=corpus.format if name in self.known else None,
            column=corpus.columns.text,
            most_sentences=SMOKE_SENTENCES if self.smoke else None,
        )
        return self.planner.add(job, language)

    def _corpus(self, name: str, formats: Sequence[str]) -> Corpus:
        """By its name, or else by its path and in the first of the formats."""
        if name in self.known:
            corpus = self.planner.corpus(name)
            if corpus.format not in formats:
                needed = " or ".join(formats)
                raise UserError(f"corpora.{name} has format {corpus.format}, not {needed}.")
            return corpus
        if re.fullmatch(r"[\w-]+", name) and not Path(name).exists():
            fitting = [key for key, corpus in self.known.items() if corpus.format in formats]
            raise UserError(f"ssnmt: '{name}' is no corpus and no file. {suggest(name, fitting)}")
        self.planner.credit(name, name, "", "")
        return Corpus(format=formats[0], file=(name,))

    def _text(self, split: Split) -> jobs.ParallelText | None:
        """Parallel text that comes as one `file` gives up a share for each set that it lacks."""
        corpus, portion = self.corpus, None
        names = getattr(corpus, split)
        if not names and self.is_dealt and corpus.file:
            names = corpus.file
            portion = Portion(
                split=split,
                dev_share=0 if corpus.dev else corpus.dev_share,
                test_share=0 if corpus.test else corpus.test_share,
                seed=corpus.split_seed,
            )
        if not names:
            return None
        files = self._one_or_two(names)
        return jobs.ParallelText(files=files, languages=self.settings.languages, portion=portion)

    def _one_or_two(self, names: Sequence[str]) -> jobs.Files:
        if len(names) > 2:
            problem = (
                f"corpora.{self.name}: give one table, or one file or folder for each language, "
                f"not {', '.join(names)}."
            )
            return (unavailable(self.planner, problem),)
        return plan_files(self.planner, self.corpus, names)

    def _wikipedia(self, most: int | None) -> jobs.JoinWikipedia:
        parts, languages = self.corpus.files, self.settings.languages
        links = [parts.get(f"{language}_links", ()) for language in languages]
        if not all(map(parts.get, languages)) or sum(map(len, links)) != 1:
            raise UserError(
                "corpora.{0}: 'files' needs the articles as '{1}' and '{2}', and one langlinks "
                "dump as '{1}_links' or '{2}_links'.".format(self.name, *languages)
            )
        articles = []
        for language in languages:
            shards = [shard for name in parts[language] for shard in _shards(name)]
            articles.append(plan_files(self.planner, self.corpus, shards[:1] if most else shards))
        return jobs.JoinWikipedia(
            articles=(articles[0], articles[1]),
            links=plan_files(self.planner, self.corpus, links[0] + links[1])[0],
            linking_side=0 if links[0] else 1,
            languages=languages,
            most_documents=most,
        )


def _shards(name: str) -> list[str]:
    if not (found := SHARDS.search(name)):
        return [name]
    return [SHARDS.sub(f"{index:0{len(found[1])}}", name) for index in range(int(found[1]))]
