"""The cells of the check, run in this process as Snakemake would with `--keep-going`."""

import os
from unittest import mock

from glotlab.cells.__main__ import carry_out
from glotlab.cells.order import Order
from glotlab.check.gates import data_cells
from glotlab.errors import UserError


def run_data_cells(plan):
    """Returns the lines of the errors, each once."""
    problems = []
    for planner in plan.wanted():
        for cell in data_cells(planner).values():
            if cell.record.exists() or not all(record.exists() for record in plan.inputs(cell)):
                continue
            try:
                with mock.patch.dict(os.environ):
                    carry_out(
                        Order.model_validate_json(plan.order(cell, write=True).read_bytes()), 1
                    )
            except UserError as error:
                problems += str(error).splitlines()
    return list(dict.fromkeys(problems))
