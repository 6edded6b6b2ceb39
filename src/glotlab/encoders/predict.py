"""Tag or classify new text with a fine-tuned model."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from glotlab.data.examples import Example
from glotlab.data.formats import bio, conllu, table
from glotlab.data.inspection import format_of
from glotlab.data.lines import numbered_lines
from glotlab.encoders.sequences import Sequences
from glotlab.errors import UserError
from glotlab.garbage import loading

if TYPE_CHECKING:
    from glotlab.encoders.network import Level

EXAMPLES_AT_ONCE = 4096


class Predictor:
    def __init__(self, folder: Path, device: str = "auto", precision: str = "auto") -> None:
        # Only now, so that a missing file is reported at once.
        from glotlab.encoders.classifier import Classifier
        from glotlab.encoders.export_tokenizer import load_subwords
        from glotlab.training.hardware import choose_hardware

        self.model = Classifier.load(Path(folder), choose_hardware(device, precision))
        self.subwords = load_subwords(Path(folder), str(folder))

    def __call__(self, texts: Iterable[str]) -> list[list[str]]:
        """For each text its one label, or a tag for each of its space-separated words."""
        examples = (_unlabelled(text, self.model.level) for text in texts)
        return [example.labels for example in self.label(examples)]

    def label(self, examples: Iterable[Example]) -> Iterator[Example]:
        """The same examples, with predicted labels."""
        max_length = self.model.network.config.glotlab["max_length"]
        examples = iter(examples)
        while chunk := list(islice(examples, EXAMPLES_AT_ONCE)):
            filled = {item: example for item, example in enumerate(chunk) if example.labels}
            windows = self.subwords.windows(filled, max_length)
            labels = iter(
                self.model.predict(Sequences.of(windows, self.model.labelled_pieces))
                if windows
                else ()
            )
            for example in chunk:
                yield example._replace(labels=list(islice(labels, len(example.labels))))


def predict_file(
    model: Path,
    file: Path,
    stated_format: str | None,
    column: str | None,
    device: str,
    precision: str,
) -> Iterator[str]:
    """The lines that `glotlab predict` prints."""
    file_format = format_of(file, stated_format)
    with loading():
        predictor = Predictor(model, device, precision)
    for example in predictor.label(_read(file, file_format, column, predictor.model.level)):
        if example.words is None:
            yield f"{example.labels[0]}\t{' '.join(example.text.split())}"
        else:
            yield from map("\t".join, zip(example.words, example.labels, strict=True))
            yield ""


def _read(file: Path, file_format: str, column: str | None, level: Level) -> Iterable[Example]:
    texts: Iterable[str]
    match file_format:
        case "conllu" | "bio":
            sentences = (
                conllu.read(file, tagged=False)
                if file_format == "conllu"
                else bio.read(file, column, tagged=False)
            )
            if level == "word":
                return sentences
            texts = (sentence.text for sentence in sentences)
        case "table":
            texts = (row.text for row in table.read(file, column, tagged=False))
        case "text":
            texts = (line for _, line in numbered_lines(file) if line.strip())
        case _:
            raise UserError(
                f"{file}: there is no text to label in the format '{file_format}'. "
                "If it is plain text, add --format text."
            )
    return (_unlabelled(text, level) for text in texts)


def _unlabelled(text: str, level: Level) -> Example:
    if level == "text":
        return Example(text.strip(), None, [""])
    return Example.sentence(text.split(), [""] * len(text.split()))
