"""Figures from the result files that Gruppi, Adali and Chen released with their code."""

# By experiment: landmarks, detector, metric -> value.
SCORES: dict[str, dict[tuple[str, str, str], float]] = {
    "ukus": {
        ("global", "cosine", "accuracy"): 0.35,
        ("global", "cosine", "f1"): 0.30,
        ("none", "noisy_pairs", "accuracy"): 0.29,
        ("none", "noisy_pairs", "f1"): 0.06,
        ("s4a", "s4d", "accuracy"): 0.69,
        ("s4a", "s4d", "f1"): 0.81,
    }
}
# The mean and the maximum of accuracy over the nine CDF thresholds.
_SEMEVAL = {
    "english": {"global": (0.61, 0.68), "noise_aware": (0.60, 0.65), "s4a": (0.58, 0.65)},
    "german": {"global": (0.65, 0.79), "noise_aware": (0.65, 0.79), "s4a": (0.65, 0.75)},
    "latin": {"global": (0.51, 0.65), "noise_aware": (0.50, 0.60), "s4a": (0.49, 0.70)},
    "swedish": {"global": (0.65, 0.74), "noise_aware": (0.65, 0.77), "s4a": (0.63, 0.74)},
}
SCORES |= {
    language: {
        (landmarks, detector, "accuracy"): value
        for landmarks, values in rows.items()
        for detector, value in zip(("cdf_mean", "cdf_upper_bound"), values, strict=True)
    }
    for language, rows in _SEMEVAL.items()
}

# Worked out from their per-word arXiv scores: landmarks, landmarks, k -> Spearman's rho.
TOP_K_AGREEMENT = {
    (*landmarks, k): rho
    for landmarks, values in {
        ("global", "noise_aware"): (0.88, 0.98, 1.00),
        ("global", "s4a"): (0.39, 0.72, 0.95),
        ("noise_aware", "s4a"): (0.37, 0.69, 0.94),
    }.items()
    for k, rho in zip((10, 100, 500), values, strict=True)
}
