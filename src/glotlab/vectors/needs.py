"""What training word vectors takes."""

from glotlab.cells.needs import Needs, fact, minutes_for, needs
from glotlab.vectors.jobs import Word2Vec

MOST_WORDS_WITH_VECTORS = 500_000


@needs.register
def _word2vec(job: Word2Vec) -> Needs:
    settings = job.settings
    words = job.most_words or fact(job.sentences, "words", guess=10_000_000)
    distinct = fact(job.sentences, "distinct_words", guess=200_000)
    table_mb = min(distinct, MOST_WORDS_WITH_VECTORS) * settings.dimensions * 4 / 2**20
    updates = (1 + settings.negatives) * (settings.window if settings.skip_gram else 1)
    trained = max(words * settings.epochs, job.words_trained or 0)
    flops = 6 * trained * updates * settings.dimensions
    return Needs(
        memory_mb=1500 + 4 * table_mb + distinct / 2000,
        minutes=minutes_for(30 * flops),  # single rows at a time run far below a core's rate
        disk_mb=table_mb / 3,  # most distinct words are too rare to get a vector
    )
