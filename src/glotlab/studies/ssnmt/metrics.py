"""BLEU and chrF by sacreBLEU, through counts for each sentence, which the bootstrap can sum."""

import unicodedata
from collections.abc import Sequence

import numpy as np
from sacrebleu.metrics import BLEU, CHRF
from sacrebleu.metrics.base import Metric

# Languages that are written without spaces between their words.
TOKENISERS = {"zh": "zh", "yue": "zh"} | dict.fromkeys(("ja", "th", "km", "lo", "my"), "char")
METRICS: dict[str, Metric] = {"bleu": BLEU(), "chrf": CHRF()}


class References:
    """One language's side of a test set, as it was read, but with its accents composed."""

    def __init__(self, sentences: Sequence[str], language: str) -> None:
        sentences = [unicodedata.normalize("NFC", sentence) for sentence in sentences]
        tokeniser = TOKENISERS.get(language.lower().replace("_", "-").partition("-")[0], "13a")
        self.metrics: dict[str, Metric] = {
            # Without `force` it warns of tokenised text, even if the references are so too.
            "bleu": BLEU(tokenize=tokeniser, force=True, references=[sentences]),
            "chrf": CHRF(references=[sentences]),
        }

    def counts(self, translations: Sequence[str]) -> dict[str, list[list[int]]]:
        """For each metric, a row for each sentence."""
        return {
            name: metric._extract_corpus_statistics(translations, None)
            for name, metric in self.metrics.items()
        }

    def signatures(self) -> dict[str, str]:
        return {name: str(metric.get_signature()) for name, metric in self.metrics.items()}


def corpus_score(metric: str, summed_counts: np.ndarray) -> float:
    return METRICS[metric]._compute_score_from_stats([int(n) for n in summed_counts]).score
