"""Start Snakemake on the workflow that ships with the package."""

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NoReturn

from glotlab.config.layers import SHIPPED

MODULE = str(SHIPPED / "workflow" / "Snakefile")  # for another workflow's `module` directive


def launch(arguments: Sequence[str]) -> NoReturn:
    command = [sys.executable, "-m", "snakemake", "--snakefile", str(SHIPPED / "Snakefile")]
    os.execv(sys.executable, [*command, *with_shipped_profiles(arguments)])


def with_shipped_profiles(arguments: Sequence[str]) -> Iterator[str]:
    """`--profile profiles/slurm` names the shipped profile, unless this folder has its own."""
    for before, argument in zip(["", *arguments], arguments, strict=False):
        flag = "--profile=" if argument.startswith("--profile=") else ""
        name = argument.removeprefix(flag)
        is_profile = (flag or before == "--profile") and name.startswith("profiles/")
        shipped = is_profile and not Path(name).exists() and (SHIPPED / name).is_dir()
        yield f"{flag}{SHIPPED / name}" if shipped else argument
