"""What is known from outside: the paper's claims, and human accuracies."""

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
