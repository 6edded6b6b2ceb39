"""Read an LSTM that was saved as a whole pickled module, as GRNN and the paper's models were.

Nothing that the file names is imported or called, beyond the few functions that rebuild tensors.
Its modules become inert records, and the tensors are taken from those.
"""

import pickle
import warnings
import zipfile
from collections import OrderedDict
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import torch
from torch import Tensor

from glotlab.errors import UserError
from glotlab.studies.syntax.lstm import LanguageModel
from glotlab.studies.syntax.vocabulary import Vocabulary, read_word_list
from glotlab.studies.syntax.words import END, UNKNOWN

ALLOWED = {
    "collections.OrderedDict": OrderedDict,
    "builtins.set": set,
    "__builtin__.set": set,
    "torch._utils._rebuild_tensor": torch._utils._rebuild_tensor,
    "torch._utils._rebuild_tensor_v2": torch._utils._rebuild_tensor_v2,
}
INERT = ("model.", "__main__.", "torch.nn.", "torch.device", "torch._utils._rebuild_parameter")
RENAMED = {"encoder.weight": "embedding", "decoder.weight": "untied", "decoder.bias": "bias"}


class Record:
    """Keeps what a class or function would have been given."""

    arguments: tuple = ()
    state: Any = None

    def __init__(self, *arguments: Any) -> None:
        self.arguments = arguments

    def __setstate__(self, state: Any) -> None:
        self.state = state


class Unpickler(pickle.Unpickler):
    def load(self) -> Any:
        """Old files refer to a class with its source, which torch would write out as a patch."""
        if resolve := getattr(self, "persistent_load", None):
            self.persistent_load = lambda saved: Record if _is_class(saved) else resolve(saved)  # type: ignore[method-assign]
        return super().load()

    def find_class(self, module: str, name: str) -> Any:
        full_name = f"{module}.{name}"
        if full_name in ALLOWED:
            return ALLOWED[full_name]
        if full_name.startswith(INERT):
            return Record
        raise pickle.UnpicklingError(f"it names {full_name}, and no such code is run")


def _is_class(reference: Any) -> bool:
    return isinstance(reference, tuple) and reference[0] not in ("storage", b"storage")


def load_pickled(
    weights: Path, word_list: Path, *, lower_case: bool = False, capitalise: bool = False
) -> tuple[LanguageModel, Vocabulary]:
    """The module has an `encoder`, an `rnn` and a `decoder`. Its state dict serves as well."""
    try:
        found = {
            name.removeprefix("module."): value for name, value in _tensors(_unpickle(weights))
        }
        model = LanguageModel.of({_renamed(name): value.float() for name, value in found.items()})
    except KeyError:
        raise UserError(f"{weights} holds no LSTM with an encoder, an rnn and a decoder.") from None
    except Exception as error:  # a damaged pickle can raise anything
        reason = (str(error) or type(error).__name__).splitlines()[0]
        raise UserError(f"{weights} cannot be read as an LSTM: {reason}") from None
    words = read_word_list(word_list)
    if len(words) != len(model.bias):
        raise UserError(f"{word_list} has {len(words):,} words, but {weights} {len(model.bias):,}.")
    if not {END, UNKNOWN} <= set(words):
        raise UserError(f"{word_list} must list {END} and {UNKNOWN}.")
    return model, Vocabulary(words, lower_case=lower_case, capitalise=capitalise)


def _unpickle(path: Path) -> Any:
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            if any(name.lower().endswith("constants.pkl") for name in archive.namelist()):
                raise ValueError("it is a TorchScript program, and no such code is run")
    restricted = SimpleNamespace(
        __name__=__name__,
        Unpickler=Unpickler,
        load=lambda file, **options: Unpickler(file, **options).load(),
    )
    with warnings.catch_warnings(action="ignore"), path.open("rb") as file:
        return torch.load(file, "cpu", restricted, weights_only=False, encoding="latin1")


def _tensors(value: Any, name: str = "") -> Iterator[tuple[str, Tensor]]:
    """Every parameter below `value`, named as in a state dict."""
    if isinstance(value, Tensor):
        yield name, value
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _tensors(item, f"{name}.{key}".lstrip("."))
    elif isinstance(value, Record) and isinstance(value.state, dict):
        for members in ("_parameters", "_modules"):
            yield from _tensors(value.state.get(members), name)
    elif isinstance(value, Record):  # a parameter; early versions of torch kept its data as state
        yield from _tensors((value.arguments or value.state or [None])[0], name)


def _renamed(name: str) -> str:
    if name.startswith("rnn."):
        kind, _, layer = name.removeprefix("rnn.").rpartition("_l")
        return f"layers.{layer}.{kind}_l0"
    return RENAMED[name]
