"""A scorer for a model, whatever its kind."""

from pathlib import Path
from typing import Any

from glotlab.errors import UserError
from glotlab.studies.syntax.causal import LSTMScorer
from glotlab.studies.syntax.lstm import WEIGHTS, LanguageModel
from glotlab.studies.syntax.pickled import load_pickled
from glotlab.studies.syntax.scoring import Scorer
from glotlab.studies.syntax.vocabulary import Vocabulary
from glotlab.training.hardware import Hardware, choose_hardware


def load_scorer(
    model: Path | str,
    hardware: Hardware | None = None,
    *,
    word_list: Path | None = None,
    lower_case: bool = False,
    capitalise: bool = False,
    **hub: Any,
) -> Scorer:
    """`model` is an LSTM's folder, a Hugging Face folder or name, or a pickle with a word list."""
    path, hardware = Path(model), hardware or choose_hardware()
    if word_list:
        loaded = load_pickled(path, word_list, lower_case=lower_case, capitalise=capitalise)
        return LSTMScorer(*loaded, hardware)
    if path.is_file():
        raise UserError(f"{path} is a file. A pickled LSTM needs its vocabulary too.")
    if (path / WEIGHTS).is_file():
        return LSTMScorer(LanguageModel.load(path), Vocabulary.load(path), hardware)
    from glotlab.studies.syntax.pretrained import load_pretrained  # transformers takes seconds

    return load_pretrained(model, hardware, **hub)
