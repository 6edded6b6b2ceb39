"""What the report calls things."""

TASK_NAMES = {"pos": "POS", "sentiment": "Sentiment"}
METRIC_NAMES = {"pos": "accuracy", "sentiment": "macro-F1"}
BASIS_NAMES = {
    "translations": "English translations",
    "centred_vectors": "language-centred vectors",
}


def title(task: str, model: str) -> str:
    return f"{TASK_NAMES[task]}, {model}"
