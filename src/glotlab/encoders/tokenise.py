"""Choose the examples of one split, and cut them into one encoder's subwords."""

from __future__ import annotations

import random
from typing import TYPE_CHECKING

from glotlab.data.examples import read_examples, recurs_in
from glotlab.encoders.sequences import write_windows
from glotlab.encoders.subwords import MOST_MEASURED, Subwords
from glotlab.errors import UserError

if TYPE_CHECKING:
    from glotlab.cells.workspace import Workspace
    from glotlab.encoders.jobs import Tokenise


def run(job: Tokenise, workspace: Workspace) -> None:
    examples = read_examples(job.examples.path)
    others = [example for split in job.unseen_in for example in read_examples(split.path)]
    leaked = recurs_in(examples, others)
    order = random.Random(job.sample_seed).sample(range(len(examples)), len(examples))
    chosen = sorted([item for item in order if not leaked[item]][: job.sample])
    if not chosen:
        raise UserError(
            f"All {len(examples)} examples of {job.examples.path.name} recur in another of its "
            "splits, so none is left. Check the corpus's files."
        )
    subwords = Subwords.load(job.tokenizer.path)
    windows = subwords.windows({item: examples[item] for item in chosen}, job.max_length)
    write_windows(workspace.folder, windows)
    workspace.facts.update(
        items=len(examples),
        leaked=sum(leaked),
        kept=len(chosen),
        **subwords.fragmentation([examples[item] for item in order[:MOST_MEASURED]]),
    )
