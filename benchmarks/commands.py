"""The `glotlab` commands from start to exit, each once on a small and once on a tenfold input.

There is no baseline. The difference between the two runs tells the cost of starting from that of
each further item.
"""

import json
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.case import Conditions
from benchmarks.command_inputs import Inputs, make_inputs, vector_lines
from benchmarks.worker import environment
from glotlab.tables import FLAG, INTEGER, REAL, TEXT, Table

TABLE = Table(
    "commands",
    case=TEXT,
    device=TEXT,
    precision=TEXT,
    threads=INTEGER,
    offline=FLAG,
    items=INTEGER,
    seconds=REAL,
    cpu_seconds=REAL,
    items_per_second=REAL,
    peak_mb=REAL,
)
KEY = ("case", "items", "device", "precision")
GLOTLAB = Path(sys.executable).with_name("glotlab")
STOPWATCH = Path(__file__).with_name("stopwatch.py")
GROWTH = 10


@dataclass(frozen=True)
class Command:
    name: str
    arguments: tuple[str | Path, ...]  # before the file
    items: Sequence[str] = ()  # the large input, each as it stands in the file
    suffix: str = ".txt"
    precision: str | None = None  # if it is not that of the conditions
    header: str = ""  # the file's text before the items


def commands(inputs: Inputs) -> Iterator[Command]:
    yield Command("--help", ("--help",))
    yield from inspections(inputs.english)
    text = "--format", "text"
    reviews = Command("predict, long reviews", ("predict", inputs.classifier, *text))
    yield replace(reviews, items=inputs.reviews[:60])
    yield replace(reviews, items=inputs.reviews[:60], precision="fp32")
    yield Command("predict, Chinese tags", ("predict", inputs.tagger, *text), inputs.chinese[:300])
    pairs = [_pair(sentence) for sentence in inputs.english[:2000]]
    yield Command("score, GPT-2", ("score", "--json", inputs.gpt2), pairs[:300], ".tsv")
    yield Command("score, LSTM", ("score", "--json", inputs.lstm), pairs, ".tsv")
    yield Command("translate", ("translate", inputs.translator, "--to", "fr"), inputs.english[:100])


def inspections(sentences: list[str], count: int = 400_000) -> Iterator[Command]:
    """A file of each format, with so many items that reading it outweighs starting."""
    inspect = "inspect", "--json"
    texts = [f"{text} {n}" for n, text in enumerate(islice(cycle(sentences), count))]  # all differ
    yield Command("inspect, CoNLL-U", inspect, [*map(_conllu, texts[: count // 2])], ".conllu")
    yield Command("inspect, BIO", inspect, [*map(_bio, texts[: count // 2])], ".bio")
    rows = [_labelled(text) for text in texts]
    yield Command("inspect, labelled CSV", inspect, rows, ".csv", header="text,label\n")
    yield Command(
        "inspect, minimal pairs", inspect, [*map(_pair, texts)], ".tsv", header="good\tbad\n"
    )
    yield Command("inspect, word vectors", inspect, vector_lines(count // 2), ".vec")


def measure_all(conditions: Conditions, case: str, clock: str) -> Iterator[dict[str, Any]]:
    """A row for each run of the commands whose name holds `case`."""
    with TemporaryDirectory() as folder:
        for command in commands(make_inputs(conditions, Path(folder))):
            if case in command.name and command.precision != conditions.precision:
                own = replace(conditions, precision=command.precision or conditions.precision)
                for count in sorted({len(command.items) // GROWTH, len(command.items)}):
                    row = measure(command, count, own, Path(folder))
                    yield row | {"items_per_second": count / row[clock] or None}


def measure(command: Command, count: int, conditions: Conditions, folder: Path) -> dict[str, Any]:
    """One run on the first `count` items, which fails unless all of them were dealt with."""
    arguments, file, output = [*command.arguments], folder / f"in{command.suffix}", folder / "out"
    if count:
        items = "".join(f"{item}\n" for item in command.items[:count])
        file.write_text(command.header + items, encoding="utf-8")
        arguments.append(file)
    if arguments[0] in ("predict", "score", "translate"):
        arguments += ["--device", conditions.device, "--precision", conditions.precision]
    costs = watch([GLOTLAB, *arguments], output, conditions)
    if count and (done := _items_done(output.read_text("utf-8"), "--json" in arguments)) != count:
        raise SystemExit(f"{command.name} dealt with {done} of {count} items.")
    return vars(conditions) | {"case": command.name, "items": count} | costs


def watch(command: list[Any], output: Path, conditions: Conditions) -> dict[str, float]:
    """Run it to its end, and give what it cost."""
    watched = subprocess.run(
        [sys.executable, "-I", STOPWATCH, output, *command],
        env=environment(conditions),
        stdout=subprocess.PIPE,
    )
    if watched.returncode:
        raise SystemExit("A command failed, as shown above.")
    costs = map(float, watched.stdout.split())
    return dict(zip(("seconds", "cpu_seconds", "peak_mb"), costs, strict=True))


def describe(row: dict[str, Any]) -> str:
    work = " in {precision}, {items:,} items, {items_per_second:,.1f} a second" * bool(row["items"])
    costs = ": {seconds:.2f} s, {cpu_seconds:.2f} s of CPU, {peak_mb:.0f} MB"
    return ("commands, {case}" + work + costs).format(**row)


def _items_done(output: str, is_summary: bool) -> int:
    if is_summary:
        summary = json.loads(output)
        return summary.get("items", summary.get("pairs"))
    ends_in_gap = output.endswith("\n\n") and "\t" in output  # as each tagged sentence does
    return output.count("\n\n" if ends_in_gap else "\n")


def _conllu(sentence: str) -> str:
    words = enumerate(sentence.split(), 1)
    rows = (f"{n}\t{word}\t{word.lower()}\tX\t_\t_\t{n - 1}\tdep\t_\t_\n" for n, word in words)
    return f"# text = {sentence}\n{''.join(rows)}"


def _bio(sentence: str) -> str:
    tags = cycle(["B-PER", "I-PER", "O", "O", "O", "B-LOC", "O", "O"])
    return "".join(f"{word}\t{next(tags)}\n" for word in sentence.split())


def _labelled(text: str) -> str:
    return '"{}",{}'.format(text.replace('"', '""'), "positive" if len(text) % 2 else "negative")


def _pair(sentence: str) -> str:
    """It, and it with its two middle words swapped. Unlike templates, such pairs share little."""
    words = sentence.split()
    middle = slice(len(words) // 2 - 1, len(words) // 2 + 1)
    words[middle] = reversed(words[middle])
    return f"{sentence}\t{' '.join(words)}"
