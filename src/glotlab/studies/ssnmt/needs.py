"""What the SSNMT study's jobs take."""

from dataclasses import replace

from glotlab.cells.job import Input
from glotlab.cells.needs import LIBRARIES_MB, Needs, fact, megabytes, minutes_for, needs
from glotlab.studies.ssnmt import jobs

SHARD_MB = 300  # of Wikipedia's articles, until one has been downloaded
ACCEPTED_SHARE = 0.25
TOKENS_PER_SENTENCE = 30


def _streaming(size: float, megabytes_a_minute: float, growth: float = 1) -> Needs:
    return Needs(minutes=1 + size / megabytes_a_minute, disk_mb=0.1 + growth * size)


@needs.register
def _wikipedia(job: jobs.JoinWikipedia) -> Needs:
    size = sum(megabytes(file, SHARD_MB) for side in job.articles for file in side)
    return _streaming(size + megabytes(job.links), 100, growth=2)


@needs.register
def _documents(job: jobs.ReadDocuments | jobs.ReadMonolingual | jobs.Deal) -> Needs:
    return _streaming(sum(map(megabytes, job.inputs())), 100, growth=2)


@needs.register
def _check(job: jobs.Check) -> Needs:
    return _streaming(megabytes(job.documents), 1000, growth=0)


@needs.register
def _encode(job: jobs.Encode) -> Needs:
    streaming = _streaming(sum(map(megabytes, job.inputs())), 50, growth=1.5)
    return replace(streaming, memory_mb=2000 + job.vocabulary / 15)  # BPE holds its sample


@needs.register
def _embed(job: jobs.Embed) -> Needs:
    size = sum(map(megabytes, job.spaces))
    return Needs(memory_mb=1000 + 8 * size, minutes=1 + size / 20, disk_mb=0.1 + size)


@needs.register
def _train(job: jobs.Train) -> Needs:
    training, weights = job.training, _weights(job)
    tokens = _pieces(job.encoded)
    if training.max_rounds:
        tokens = min(tokens, training.max_rounds * training.round_sentences * TOKENS_PER_SENTENCE)
    weights_mb = 4 * weights / 2**20
    return Needs(
        memory_mb=LIBRARIES_MB + 12 * weights_mb,
        # Every token is encoded, and those of the accepted pairs are learnt.
        minutes=minutes_for(training.epochs * tokens * weights * (0.5 + 3 * ACCEPTED_SHARE)),
        disk_mb=weights_mb,
        accelerated=True,
    )


@needs.register
def _evaluate(job: jobs.Evaluate) -> Needs:
    training = needs(job.recipe)
    sentences = job.sentences or fact(job.test, "pairs", guess=3000)
    tokens = 2 * sentences * TOKENS_PER_SENTENCE * job.search.beam
    freed = 0 if job.keep else training.disk_mb  # the training's own estimate counted the weights
    minutes = minutes_for(2 * _weights(job.recipe) * tokens)
    return replace(training, minutes=minutes, disk_mb=1 - freed)


@needs.register
def _export(job: jobs.Export) -> Needs:
    return _streaming(4 * _pieces(job.encoded) / 2**20, 100)


def _pieces(encoded: Input) -> float:
    return fact(encoded, "pieces", guess=1_000_000)


def _weights(job: jobs.Train) -> int:
    shape = job.transformer or job.lstm
    assert shape
    tables = (1 if shape.tied else 2) * shape.width * fact(job.encoded, "vocabulary", guess=30_000)
    if layers := job.transformer:
        return tables + layers.layers * shape.width * (12 * shape.width + 4 * layers.feed_forward)
    return tables + 22 * shape.width**2
