"""What the report calls things."""

TASK_NAMES = {"pos": "POS", "sentiment": "Sentiment"}
METRIC_NAMES = {"pos": "accuracy", "sentiment": "macro-F1"}
BASIS_NAMES = {
    "translations": "English translations",
    "centred_vectors": "language-centred vectors",
}
TERM_NAMES = {
    "inter_group": "across groups",
    "in_language_score": "source's own score",
    "same_family": "same family",
    "same_script": "same script",
} | {
    f"{split}_{measure}": f"{side}{name}"
    for split, side in {"train": "source", "test": "target"}.items()
    for measure, name in {
        "pretrained": " was pretrained on",
        "avg_tokens": "'s mean length",
        "split_words_pct": "'s split words",
        "positive_share": "'s positive share",
    }.items()
}
TEST_NAMES = {
    "anova_f": "ANOVA F",
    "anova_p": "ANOVA p",
    "kruskal_h": "Kruskal-Wallis H",
    "kruskal_p": "Kruskal-Wallis p",
    "papers_test": "the paper would take",
}


def title(task: str, model: str) -> str:
    return f"{TASK_NAMES[task]}, {model}"
