"""The paper: its claim, its figures, and where glotlab departs from it."""

from glotlab.report.paper import Paper

PAPER = Paper(
    title="Self-supervised translation",
    question="Can a translator mine its own training data?",
    citation="Ruiter, España-Bonet and van Genabith, ACL 2019",
    claim="Mining and training improve each other, with no parallel training text.",
    departures=(
        "Whole documents are mined, not their first 50 sentences, and a few pools at a time.",
        "Mining uses no dropout, and no padding, tag or position enters a sum.",
        "Only the source has a language tag.",
        "The mapping starts from all identical strings, not only numerals, and a string of both "
        "languages gets the count-weighted mean of its two vectors.",
        "SentencePiece reads the raw text, with no Moses tokeniser.",
        "In every preset the LSTM's rate falls linearly, where the authors halve it to almost "
        "nothing.",
        "The weights that are kept are those with the best dev BLEU.",
        "Scores are sacreBLEU's, on detokenised text against the references as they came.",
        "The controls, margW, margL and all intervals are ours.",
    ),
)

CORPUS = "wikipedia-en-fr"
# On newstest2014, from the abstract, which names no system. The authors' code calls the
# Transformer with margP their best.
BLEU = {"en-fr": 29.21, "fr-en": 27.36}
