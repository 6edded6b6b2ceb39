"""Faults are gathered rather than raised one by one, so that one run shows them all."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Self, TypeVar

from glotlab.errors import UserError

SHOWN_OF_A_KIND = 10  # a file in the wrong format has one on every line
PARTICULARS = re.compile(r"""['"].*['"]|\d+""", re.DOTALL)  # what faults of one kind differ in

Item = TypeVar("Item")
Result = TypeVar("Result")


class Faults:
    """The faults of one file. Leaving the `with` block raises them as one error, a line each."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._shown: dict[str, list[tuple[int, str]]] = defaultdict(list)  # by kind
        self._more: dict[str, tuple[int, int]] = {}  # by kind: how many, and the last one's line

    def add(self, line: int, message: str) -> None:
        kind = PARTICULARS.sub("", message)
        if len(self._shown[kind]) < SHOWN_OF_A_KIND:
            self._shown[kind].append((line, message))
        else:
            self._more[kind] = self._more.get(kind, (0, 0))[0] + 1, line

    def __bool__(self) -> bool:
        return bool(self._shown)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, traceback: object) -> None:
        if not self or not isinstance(error, UserError | None):
            return
        faults = [fault for shown in self._shown.values() for fault in shown]
        for kind, (count, last) in self._more.items():
            line = self._shown[kind][-1][0]
            faults.append((line, f"and {count:,} more like this, down to line {last}."))
        faults.sort(key=lambda fault: fault[0])
        lines = [f"{self.path}:{line}: {message}" for line, message in faults]
        raise UserError("\n".join([*lines, str(error)] if error else lines)) from None


def for_each(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """The result for every item. What is wrong with one does not hide what is wrong with others."""
    results, errors = [], []
    for item in items:
        try:
            results.append(work(item))
        except UserError as error:
            errors.append(str(error))
    refuse(errors)
    return results


def refuse(problems: Iterable[str]) -> None:
    """Raise the problems as one error, if there are any."""
    if distinct := dict.fromkeys(problems):
        raise UserError("\n".join(distinct))


def quoted(text: str) -> str:
    """The start of a user's text, for a message of one line."""
    return repr(text if len(text) <= 60 else f"{text[:57]}...")
