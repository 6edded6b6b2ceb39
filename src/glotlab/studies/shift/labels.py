"""What the report calls the landmarks, detectors and metrics, in the order that it shows them."""

LANDMARKS = {
    "global": "global",
    "top_5": "top 5%",
    "top_10": "top 10%",
    "bottom_5": "bottom 5%",
    "bottom_10": "bottom 10%",
    "noise_aware": "noise-aware",
    "s4a": "S4-A",
    "s4a_rerun": "S4-A rerun",
    "s4a_consensus": "S4-A consensus",
    "none": "none",
}
DETECTORS = {
    "calibrated": "calibrated",
    "cdf": "CDF",
    "cosine_0.3": "cosine > 0.3",
    "cosine": "cosine > 0.5",
    "cosine_0.7": "cosine > 0.7",
    "s4d": "S4-D",
    "cdf_mean": "CDF, mean of 9 thresholds",
    "cdf_upper_bound": "CDF, upper bound",
    "noisy_pairs": "Noisy-Pairs",
    "frequency": "frequency baseline",
    "majority": "majority baseline",
}
METRICS = {
    "accuracy": "accuracy",
    "precision": "precision",
    "recall": "recall",
    "f1": "F1",
    "auc": "AUC",
    "spearman": "Spearman",
    "recall_full": "full plants found",
    "recall_half": "half plants found",
    "false_alarms": "untouched flagged",
    "auc_full": "AUC, full",
    "auc_half": "AUC, half",
}
