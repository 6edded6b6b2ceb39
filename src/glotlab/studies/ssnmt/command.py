"""`glotlab translate`: a file of sentences through a trained translator."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from glotlab.data.lines import numbered_lines
from glotlab.errors import UserError
from glotlab.garbage import loading

LINES_AT_ONCE = 2000


def translate_file(
    model: Path,
    file: Path,
    to: str,
    beam: int = 5,
    length_penalty: float = 1.0,
    device: str = "auto",
    precision: str = "auto",
) -> Iterator[str]:
    """One line for each line of the file."""
    lines = numbered_lines(file)
    some = list(islice(lines, LINES_AT_ONCE))

    # Only now, so that a mistake above is reported at once.
    with loading():
        from glotlab.studies.ssnmt.translator import TooLongError, Translator
        from glotlab.training.hardware import choose_hardware

        translate = Translator.load(model, choose_hardware(device, precision))
    while some:
        try:
            yield from translate([line for _, line in some], to, beam, length_penalty)
        except TooLongError as error:
            raise UserError(f"{file}:{some[error.index][0]}: {error}") from None
        some = list(islice(lines, LINES_AT_ONCE))
