"""BLEU on newstest2014, from the abstract of Ruiter, España-Bonet and van Genabith (2019)."""

CORPUS = "wikipedia-en-fr"
# The abstract names no system. The authors' code calls the Transformer with margP their best.
BLEU = {"en-fr": 29.21, "fr-en": 27.36}
