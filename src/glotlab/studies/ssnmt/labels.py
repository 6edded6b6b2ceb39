"""What the report calls things."""

ARCHITECTURES = {"transformer": "Transformer", "lstm": "LSTM"}
CONTROL_NAMES = {"frozen": "frozen miner", "random": "random pairs", "gold": "gold pairs"}
METRICS = {
    "bleu": "BLEU",
    "chrf": "chrF",
    "pairs": "accepted pairs",
    "precision": "precision",
    "recall": "recall",
    "anchored": "share with number or name",
    "words": "words in a sentence",
    "rarity": "rarity, in bits for a piece",
}


def system_name(architecture: str, system: str) -> str:
    return f"{ARCHITECTURES[architecture]} with {CONTROL_NAMES.get(system, system)}"
