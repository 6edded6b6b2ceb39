"""The paper: its claim, its figures, and where glotlab departs from it."""

from glotlab.report.paper import Paper

PAPER = Paper(
    title="Semantic shift",
    question="Which words differ in meaning between two corpora?",
    citation="Gruppi, Adali and Chen, AAAI 2021",
    claim="Landmarks that S4 picks detect shifted words better than aligning on all words.",
    departures=(
        "No threshold is chosen on gold labels. The paper's best of nine is shown as an upper "
        "bound.",
        "The CDF threshold is searched on faked shifts, and on the scale that it is then applied "
        "to.",
        "Global alignment uses every shared word, and top 5% and 10% the most frequent ones.",
        "No preset leaves S4's rate at 0, as several of the authors' runs did, arXiv's among them.",
        "Except in the paper preset, vectors are scaled to length 1 before they are centred.",
        "Stop words stay in the vocabularies that are trained here.",
        "A gold pair is scored if each word is in its own corpus; it need not be in both.",
        "The null and planted controls, the calibrated detector, the S4-A consensus, the "
        "baselines and all intervals are ours.",
    ),
)
SAME_CORPORA = "The two compare only if this run's corpora and settings are the paper's."

# From the authors' result files, by experiment: landmarks, detector, metric -> value.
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
