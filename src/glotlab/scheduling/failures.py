"""The last words of a run that failed."""

import textwrap
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from glotlab.cells.verdict import read_verdict

MOST_LOGS_SHOWN = 3


def summarise(logs: Iterable[Path], *, offer_report: bool) -> str:
    """Each cause once, with the logs of the jobs that it stopped."""
    by_cause = defaultdict(list)
    for log in sorted(logs):
        by_cause[read_verdict(log)].append(log)
    lines = []
    for cause, stopped in by_cause.items():
        lines.append(f"glotlab: {textwrap.indent(cause, '  ').lstrip()}")
        lines += [f"  log: {log}" for log in stopped[:MOST_LOGS_SHOWN]]
        if more := stopped[MOST_LOGS_SHOWN:]:
            lines.append(f"  and {len(more)} more")
    if by_cause and offer_report:
        lines.append(
            "The same command goes on from here. For a report of what has finished, add "
            "--config results_from=finished_cells."
        )
    return "\n".join(lines)
