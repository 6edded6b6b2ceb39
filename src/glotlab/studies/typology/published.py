"""The paper: its claim, its figures, and where glotlab departs from it."""

from glotlab.report.paper import Paper

PAPER = Paper(
    title="Morphological typology",
    question="Does zero-shot transfer cost more across morphological types?",
    citation="Martínez-García, Badia and Barnes, ACL 2021",
    claim="Transfer across morphological types costs clearly more than within one, for POS.",
    departures=(
        "Inputs have the encoder's own start and end tokens, and padding is outside the loss.",
        "Long sentences are windowed and long reviews cut, so all models are scored on the same "
        "items.",
        "The equalised goal is the lowest in-language dev score, not the lowest test score.",
        "ANOVA and Kruskal-Wallis are both reported; the paper's choice between them is inverted.",
        "The permutation test, the clustered intervals and the model with language effects are "
        "ours.",
    ),
)
# One more departure, by the setting `protocol`.
PROTOCOLS = {
    "corrected": "CoNLL-U range lines and empty nodes are not words, and dev and test items that "
    "recur in training are left out.",
    "original": "None here for range lines and leaked items: with protocol 'original', range lines "
    "are scored as words and leaked items are kept, as in the authors' code.",
}

# Mean transfer loss in points, from the authors' result files. Rows are the target's type and
# columns the source's, both in the order of `languages.TYPES`.
GROUP_LOSS = {
    ("pos", "mbert"): (
        (16.6, 28.8, 34.2, 26.3),
        (45.0, 37.4, 42.6, 40.6),
        (38.5, 34.9, 34.3, 35.7),
        (54.6, 51.7, 56.5, 45.5),
    ),
    ("pos", "xlmr"): (
        (15.3, 27.7, 33.2, 26.7),
        (39.4, 32.6, 37.2, 35.2),
        (35.8, 32.8, 30.5, 34.7),
        (54.2, 52.3, 56.3, 46.9),
    ),
    ("sentiment", "mbert"): (
        (26.5, 31.2, 26.5, 33.0),
        (32.7, 29.2, 30.1, 41.3),
        (29.4, 33.2, 31.0, 37.5),
        (33.2, 34.9, 33.3, 33.3),
    ),
    ("sentiment", "xlmr"): (
        (13.5, 22.8, 19.4, 22.7),
        (11.6, 20.6, 15.0, 28.6),
        (10.3, 22.8, 17.7, 20.6),
        (27.1, 33.8, 31.0, 26.3),
    ),
}
