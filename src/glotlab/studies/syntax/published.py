"""The paper: its claim, its figures, and where glotlab departs from it."""

from glotlab.report.paper import Paper

PAPER = Paper(
    title="Syntax from data",
    question="Do more words or a wider LSTM buy agreement?",
    citation="van Schijndel, Mueller and Linzen, EMNLP 2019",
    claim="More words and wider layers help, but too slowly to reach human accuracy.",
    departures=(
        "Slices start at equal distances and wrap around; the paper's offsets are not known.",
        "Sentences end at a stop that stands alone, where the authors' code uses NLTK's Punkt.",
        "In the frequent-verb set each wrong sentence is built from its right one. The generator "
        "that comes with those verbs pairs the wrong sentences in 576 of the 600 short "
        "coordinations.",
        "Pretrained models are scored here, on the same pairs as the LSTMs.",
        "The intervals, the split by number and attractor, and the coverage are ours.",
    ),
)

ORIGINAL, FREQUENT_VERBS = "marvin-linzen", "marvin-linzen-frequent-verbs"

# From a slide summary of the paper (Inaoka 2020).
NOT_BEATEN = 7  # of the ten constructions, by GPT and BERT
WIDEST_THAT_HELPS = 400
PROJECTED_FROM = (20_000_000, 40_000_000)
WORDS_NEEDED = {"human": 1e10, "near_perfect": 1e12}  # at least

# Ascribed to Marvin and Linzen 2018, on the original verbs. Not verified against their paper.
HUMAN = {
    "simple_agrmt": 0.96,
    "sent_comp": 0.93,
    "vp_coord": 0.94,
    "long_vp_coord": 0.82,
    "prep": 0.85,
    "subj_rel": 0.88,
    "obj_rel_across": 0.85,
    "obj_rel_no_comp_across": 0.82,
    "obj_rel_within": 0.78,
    "obj_rel_no_comp_within": 0.79,
}
