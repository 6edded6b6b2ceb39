"""`python stopwatch.py OUTPUT COMMAND ...` prints the command's seconds, CPU seconds and peak MB.

A process starts with its parent's peak memory on record, so the parent must be as small as this.
"""

import resource
import subprocess
import sys
import time
from pathlib import Path

if __name__ == "__main__":
    with Path(sys.argv[1]).open("wb") as output:
        started = time.perf_counter()
        status = subprocess.call(sys.argv[2:], stdout=output)
        seconds = time.perf_counter() - started
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    unit = 2**20 if sys.platform == "darwin" else 2**10
    print(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / unit)
    sys.exit(status)
