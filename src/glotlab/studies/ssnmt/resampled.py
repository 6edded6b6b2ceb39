"""sacreBLEU's formulas for many sums of counts at once: [draws, counts] -> [draws]."""

import numpy as np

CHRF_BETA = 2


def bleu(sums: np.ndarray) -> np.ndarray:
    length, reference, matched, total = sums[:, 0], sums[:, 1], sums[:, 2:6], sums[:, 6:]
    smoothed = np.where(matched > 0, matched, 0.5 ** (matched == 0).cumsum(1))
    precision = np.exp(np.log(smoothed / np.maximum(total, 1)).mean(1))
    brevity = np.exp(np.minimum(1 - reference / np.maximum(length, 1), 0))
    return 100 * brevity * precision * (matched.any(1) & total.all(1))


def chrf(sums: np.ndarray) -> np.ndarray:
    written, wanted, matched = sums.reshape(len(sums), -1, 3).T  # each [orders, draws]
    orders = np.maximum(((written > 0) & (wanted > 0)).sum(0), 1)
    precision, recall = ((matched / np.maximum(n, 1)).sum(0) / orders for n in (written, wanted))
    weighted = CHRF_BETA**2 * precision + recall
    return 100 * (1 + CHRF_BETA**2) * precision * recall / np.where(weighted > 0, weighted, 1)


FORMULAS = {"bleu": bleu, "chrf": chrf}
