"""word2vec, by gensim. As a rule each worker reads its own part of the file, without Python."""

from __future__ import annotations

import logging
import math
import signal
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from gensim.models import Word2Vec as GensimModel
from gensim.models.word2vec import LineSentence

from glotlab.cells.requeue import on_signals
from glotlab.errors import UserError
from glotlab.files import atomic
from glotlab.vectors.sentences import SENTENCES, read_counts
from glotlab.vectors.space import Space

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.vectors.jobs import Word2Vec, Word2VecSettings

# gensim's own file reader overfills each batch by up to one sentence, and loses that overflow
# unless subsampling and min_count leave room for it. Above this share, Python feeds the workers.
MOST_KEPT = 0.85
# A worker that reads the file runs on past its part by up to a batch of 10,000 words.
FEWEST_WORDS_PER_WORKER = 250_000
MOST_EPOCHS = 75  # that a text gets for being small; more give more false alarms in shift
log = logging.getLogger(__name__)


class Model(GensimModel):
    """gensim's workers read equal numbers of words, but start equal numbers of bytes apart.

    Wherever words are shorter than on average, some would never be trained.
    """

    starts: list[int]  # of each worker's part of the file

    def _do_train_epoch(self, file: str, worker: int, _: float, *rest: Any, **options: Any) -> Any:
        return super()._do_train_epoch(file, worker, self.starts[worker], *rest, **options)


class Epochs:
    """Saves whole epochs, and stops on request as soon as this process has saved one.

    Stopping any sooner would send the job round SLURM's queue for ever.
    """

    def __init__(self, model: Model, folder: Path | None) -> None:
        self.model = model
        self.file = folder / "checkpoint.npz" if folder else None
        self._saved = 0
        self._stop_requested = False

    def restore(self) -> int:
        """Load the saved weights, if any. Returns how many epochs they have had."""
        if not (self.file and self.file.exists()):
            return 0
        with np.load(self.file) as saved:
            self.model.wv.vectors[:], self.model.syn1neg[:] = saved["words"], saved["contexts"]
            log.info("Resuming after epoch %d.", saved["epochs"])
            return int(saved["epochs"])

    def save(self, epochs: int) -> None:
        if not self.file:
            return
        with atomic(self.file) as temporary:
            words, contexts = self.model.wv.vectors, self.model.syn1neg
            np.savez(temporary, epochs=epochs, words=words, contexts=contexts)
        self._saved = epochs
        if self._stop_requested:
            self.request_stop()

    def request_stop(self) -> None:
        self._stop_requested = True
        if self._saved:
            raise InterruptedError(f"Saved after epoch {self._saved}. Run again to resume.")


def run(job: Word2Vec, workspace: Workspace) -> None:
    workers = 1 if job.settings.repeatable else workspace.threads
    text, settings = job.sentences.path, job.settings
    if job.words_trained:
        settings = lengthened(settings, sum(read_counts(text).values()), job.words_trained)
    space = train(text, settings, job.seed, workers, workspace.checkpoints, job.most_words)
    space.save(workspace.folder)
    workspace.facts.update(
        vocabulary=len(space.words), epochs=settings.epochs, repeatable=workers == 1
    )


def lengthened(settings: Word2VecSettings, words: int, words_trained: int) -> Word2VecSettings:
    """With enough epochs over a text of so many words to see `words_trained` in all.

    For their first million words or so, all vectors point the same way. How far two such spaces
    differ then depends on the number of updates, and hardly on the text.
    """
    needed = min(math.ceil(words_trained / max(words, 1)), MOST_EPOCHS)
    return settings.model_copy(update={"epochs": max(settings.epochs, needed)})


def train(
    sentences: Path,
    settings: Word2VecSettings,
    seed: int,
    workers: int = 1,
    checkpoints: Path | None = None,
    most_words: int | None = None,
) -> Space:
    """Vectors for a folder that `write_sentences` made. Only one worker gives repeatable ones.

    With a `checkpoints` folder, training goes on after the last epoch that was finished, and
    SIGTERM raises `InterruptedError` once a further epoch is saved.
    """
    counts = read_counts(sentences)
    total = sum(counts.values())
    frequent = {word: count for word, count in counts.items() if count >= settings.min_count}
    if len(frequent) < 2:
        raise UserError(
            f"{sentences}: of its {total:,} words, {len(frequent)} occur {settings.min_count} "
            "times or more. word2vec needs more text, or a lower min_count."
        )
    workers = max(min(workers, total // FEWEST_WORDS_PER_WORKER), 1)
    model = _untrained(frequent, settings, seed, workers)
    model.starts = _equal_parts(sentences / SENTENCES, total, workers)
    source: dict[str, object] = {"corpus_file": str(sentences / SENTENCES)}
    if most_words is None and _words_kept(model) > MOST_KEPT * total:
        source = {"corpus_iterable": LineSentence(str(sentences / SENTENCES))}
    rates = np.linspace(model.alpha, model.min_alpha, settings.epochs + 1)
    # A worker that reads the file lowers the rate by its own share of the words alone.
    fall = (rates[0] - rates[1]) * (workers if "corpus_file" in source else 1)
    saver = Epochs(model, checkpoints)
    with on_signals(saver.request_stop, *[signal.SIGTERM] if checkpoints else []):
        for epoch in range(saver.restore(), settings.epochs):
            model.random = np.random.RandomState([seed, epoch])  # so a resumed run draws the same
            model.train(
                **source,
                total_words=min(total, most_words or total),
                epochs=1,
                start_alpha=rates[epoch],
                end_alpha=rates[epoch] - fall,
            )
            log.info("epoch %d/%d", epoch + 1, settings.epochs)
            if epoch + 1 < settings.epochs:
                saver.save(epoch + 1)
    del model.syn1neg  # makes room for the copy below
    rows = [model.wv.key_to_index[word] for word in frequent]
    return Space(list(frequent), model.wv.vectors[rows], np.array(list(frequent.values())))


def _untrained(
    counts: dict[str, int], settings: Word2VecSettings, seed: int, workers: int
) -> Model:
    model = Model(
        vector_size=settings.dimensions,
        window=settings.window,
        min_count=settings.min_count,
        negative=settings.negatives,
        sample=settings.subsampling,
        sg=int(settings.skip_gram),
        seed=seed,
        workers=workers,
    )
    model.build_vocab_from_freq(dict(counts))
    return model


def _equal_parts(file: Path, words: int, parts: int) -> list[int]:
    """The offsets of the lines that cut the file into parts of as many words each."""
    starts, seen = [0], 0
    with file.open("rb") as lines:
        while len(starts) < parts:
            seen += lines.readline().count(b" ") + 1
            if seen * parts >= len(starts) * words:
                starts.append(lines.tell())
    return starts


def _words_kept(model: Model) -> float:
    """How many running words an epoch is expected to train on."""
    return float(model.wv.expandos["count"] @ (model.wv.expandos["sample_int"] / 2**32))
