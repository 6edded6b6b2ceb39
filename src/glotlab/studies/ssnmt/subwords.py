"""The subword vocabulary that both languages share: BPE, by SentencePiece."""

import io
from collections.abc import Iterable, Sequence
from pathlib import Path

import sentencepiece

from glotlab.data.plain_text import plain_text
from glotlab.errors import UserError

PAD, UNKNOWN, START, END = range(4)
TAGS = (4, 5)  # a source starts with the tag of the side to translate into
FILE = "subwords.model"


class Subwords:
    def __init__(self, model: bytes) -> None:
        self._model = model
        self._processor = sentencepiece.SentencePieceProcessor(model_proto=model)

    @classmethod
    def learn(cls, sentences: Iterable[str], size: int, threads: int = 1) -> "Subwords":
        """At most `size` pieces. Rare characters are spelt in bytes, so no text is unknown."""
        model = io.BytesIO()
        try:
            sentencepiece.SentencePieceTrainer.train(
                sentence_iterator=iter(sentences),
                model_writer=model,
                model_type="bpe",
                vocab_size=size,
                hard_vocab_limit=False,
                character_coverage=0.99995,
                byte_fallback=True,
                # The default would take away Chinese commas and Persian half-spaces.
                normalization_rule_name="identity",
                pad_id=PAD,
                unk_id=UNKNOWN,
                bos_id=START,
                eos_id=END,
                control_symbols=["<to a>", "<to b>"],
                num_threads=threads,
                minloglevel=2,
            )
        except RuntimeError as error:
            raise UserError(
                f"No vocabulary of {size:,} pieces can be learnt from this text. It must be larger "
                f"than the alphabet, and sentences must be under 4 kB. ({error})"
            ) from None
        return cls(model.getvalue())

    @classmethod
    def load(cls, folder: Path) -> "Subwords":
        return cls((folder / FILE).read_bytes())

    def save(self, folder: Path) -> None:
        (folder / FILE).write_bytes(self._model)

    def __len__(self) -> int:
        return len(self._processor)

    def encode(self, sentences: Sequence[str], threads: int = 1) -> list[list[int]]:
        return self._processor.encode(list(map(plain_text, sentences)), num_threads=threads)

    def decode(self, ids: Sequence[int]) -> str:
        """Ordinary text on one line, even if the bytes that a model chose spell a line break."""
        return plain_text(self._processor.decode(list(ids)))
