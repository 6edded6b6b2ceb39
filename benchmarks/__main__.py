"""`python -m benchmarks [NAME ...]`: glotlab against the best alternatives.

`commands` and `growth` compare nothing, and run only when they are named.
"""

import subprocess
import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer

from benchmarks import commands, growth
from benchmarks.case import Conditions
from benchmarks.compare import compare, mean_of
from benchmarks.matrix_rate import peak_flops
from glotlab.config.settings import RESULTS
from glotlab.tables import FLAG, INTEGER, REAL, TEXT, Table

NAMES = ("finetune", "evaluate", "metaxl", "lstm", "pairs", "s4", "word2vec", "ssnmt")
UNCOMPARED = {"commands": commands, "growth": growth}
KNOWN = (*NAMES, *UNCOMPARED)
BENCHMARKS = Table(
    "benchmarks",
    benchmark=TEXT,
    case=TEXT,
    baseline=TEXT,
    device=TEXT,
    precision=TEXT,
    threads=INTEGER,
    offline=FLAG,
    clock=TEXT,
    rounds=INTEGER,
    speedup=REAL,
    lowest=REAL,
    highest=REAL,
    target=REAL,
    seconds=REAL,
    baseline_seconds=REAL,
    peak_mb=REAL,
    baseline_peak_mb=REAL,
    share_of_peak=REAL,
    difference=REAL,
    same_result=FLAG,
)


def main(
    names: Annotated[list[str] | None, typer.Argument(help=", ".join(KNOWN))] = None,
    case: Annotated[str, typer.Option(help="Only cases whose name holds this.")] = "",
    device: str = "auto",
    precision: str = "auto",
    threads: int = 1,
    rounds: int = 3,
    offline: Annotated[bool, typer.Option(help="Random weights and generated data.")] = False,
    configfile: Annotated[Path | None, typer.Option(help="Says where corpora are.")] = None,
    mirror: Path | None = None,
    cpu_time: Annotated[bool, typer.Option(help="Steadier on a busy machine.")] = False,
) -> None:
    """Rows go to results/benchmarks.parquet or to <name>.parquet, and replace earlier ones."""
    if unknown := set(names or ()) - set(KNOWN):
        raise typer.BadParameter(f"there is no benchmark {', '.join(unknown)}.")
    device, precision = _hardware(device, precision)
    conditions = Conditions(device, precision, threads, offline, configfile, mirror)
    clock = "cpu_seconds" if cpu_time else "seconds"
    for module in (UNCOMPARED[name] for name in names or () if name in UNCOMPARED):
        for row in module.measure_all(conditions, case, clock):
            _store(module.TABLE, row, module.KEY)
            print(module.describe(row), flush=True)
    if compared := [name for name in names or NAMES if name in NAMES]:
        _compare_all(compared, case, conditions, rounds, clock)


def _compare_all(
    names: list[str], case: str, conditions: Conditions, rounds: int, clock: str
) -> None:
    rate, device, precision = peak_flops(conditions, clock), conditions.device, conditions.precision
    print(f"Matrix products reach {rate / 1e9:.0f} GFLOP/s on {device} in {precision}.")
    shared = vars(conditions) | {"clock": clock, "rounds": rounds}
    agreed = True
    for name in names:
        module, rows = import_module(f"benchmarks.{name}"), []
        for each in module.cases(conditions):
            for row in compare(each, conditions, rounds, clock, rate) if case in each.name else ():
                rows.append(shared | row | {"benchmark": name})
                _record(rows[-1])
        if not case and (target := getattr(module, "MEAN_TARGET", None)):
            _record(mean_of(rows) | {"target": target})
        agreed &= all(row["same_result"] is not False for row in rows)
    if not agreed:
        sys.exit("Some results differ from the baseline's, so their speed-ups mean nothing.")


def _hardware(device: str, precision: str) -> list[str]:
    """Asked of another process, whose memory the sides then do not inherit."""
    ask = (
        "import sys; from glotlab.training.hardware import choose_hardware;"
        "print(*choose_hardware(*sys.argv[1:]).facts().values())"
    )
    return subprocess.check_output(
        [sys.executable, "-c", ask, device, precision], text=True
    ).split()


def _store(table: Table, row: dict[str, Any], key: tuple[str, ...]) -> None:
    earlier = table.read(RESULTS).to_pylist() if table.path(RESULTS).exists() else []
    kept = [other for other in earlier if any(other[name] != row[name] for name in key)]
    table.write(RESULTS, [*kept, row])


def _record(row: dict[str, Any]) -> None:
    _store(BENCHMARKS, row, key=("benchmark", "case", "baseline", "device"))
    share = f", {row['share_of_peak']:.0%} of the matrix rate" if row["share_of_peak"] else ""
    gap = "" if row["difference"] is None else f", results differ by {row['difference']:.1e}"
    print(
        "{benchmark}, {case}, against {baseline}: {speedup:.2f}x ({lowest:.2f} to {highest:.2f}; "
        "target {target}), {seconds:.2f} s against {baseline_seconds:.2f}, "
        "{peak_mb:.0f} MB against {baseline_peak_mb:.0f}".format(**row)
        + share
        + gap,
        flush=True,
    )


if __name__ == "__main__":
    typer.run(main)
