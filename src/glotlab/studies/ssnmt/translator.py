"""A trained model with its vocabulary: from sentences to sentences."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.torch import load_model, save_model

from glotlab.errors import UserError
from glotlab.studies.ssnmt.layout import by_length, lengths_of, prefixed
from glotlab.studies.ssnmt.lstm import LSTM
from glotlab.studies.ssnmt.network import Network, product_dtype
from glotlab.studies.ssnmt.search import beam_search
from glotlab.studies.ssnmt.shapes import LONGEST_SOURCE, LSTMShape, TransformerShape
from glotlab.studies.ssnmt.subwords import TAGS, Subwords
from glotlab.studies.ssnmt.transformer import Transformer
from glotlab.training.dense import frozen
from glotlab.training.hardware import Hardware, choose_hardware

DESCRIPTION, WEIGHTS = "translator.json", "model.safetensors"
TOKENS_AT_ONCE = 8192  # of the sources, times the beam


class TooLongError(UserError):
    def __init__(self, index: int, pieces: int) -> None:
        super().__init__(
            f"A sentence of {pieces:,} pieces is over the limit of {LONGEST_SOURCE:,}. Put each "
            "sentence on a line of its own."
        )
        self.index = index


def build(vocabulary: int, shape: LSTMShape | TransformerShape) -> Network:
    if isinstance(shape, LSTMShape):
        return LSTM(vocabulary, shape)
    return Transformer(vocabulary, shape)


@dataclass
class Translator:
    network: Network
    subwords: Subwords
    languages: tuple[str, str]
    hardware: Hardware

    def __call__(
        self, sentences: Sequence[str], to: str, beam: int = 5, length_penalty: float = 1.0
    ) -> list[str]:
        """One translation for each sentence. An empty one stays empty."""
        if to not in self.languages:
            known = " or ".join(self.languages)
            raise UserError(f"This model translates into {known}, not into '{to}'.")
        pieces = [np.array(ids, np.int32) for ids in self.subwords.encode(sentences)]
        lengths, translations = lengths_of(pieces), [""] * len(sentences)
        if not lengths.any():
            return translations
        if lengths.max() > LONGEST_SOURCE:
            raise TooLongError(int(lengths.argmax()), int(lengths.max()))
        filled = np.flatnonzero(lengths)
        with (
            self.hardware.autocast(),
            frozen(self.network, product_dtype(self.network.output.bias)),
        ):
            for group in by_length(lengths[filled], -(-TOKENS_AT_ONCE // beam)):
                rows = filled[group]
                sources = prefixed(TAGS[self.languages.index(to)], [pieces[row] for row in rows])
                found = beam_search(self.network, sources, beam, length_penalty)
                for row, ids in zip(rows, found, strict=True):
                    translations[row] = self.subwords.decode(ids)
        return translations

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        description = {
            "format_version": 1,
            "architecture": type(self.network).__name__.lower(),
            "network": self.network.settings.model_dump(),
            "languages": self.languages,
        }
        (folder / DESCRIPTION).write_text(json.dumps(description, indent=2), encoding="utf-8")
        save_model(self.network, str(folder / WEIGHTS))
        self.subwords.save(folder)

    @classmethod
    def load(cls, folder: Path | str, hardware: Hardware | None = None) -> Translator:
        folder, hardware = Path(folder), hardware or choose_hardware()
        if not (folder / DESCRIPTION).is_file():
            raise UserError(
                f"{folder} is not a translator: it has no {DESCRIPTION}. Give one of the folders "
                "under results/<name>/ssnmt/models/."
            )
        described, subwords = json.loads((folder / DESCRIPTION).read_bytes()), Subwords.load(folder)
        shape = LSTMShape if described["architecture"] == "lstm" else TransformerShape
        network = build(len(subwords), shape(**described["network"]))
        load_model(network, folder / WEIGHTS)
        first, second = described["languages"]
        return cls(network.to(hardware.device).eval(), subwords, (first, second), hardware)
