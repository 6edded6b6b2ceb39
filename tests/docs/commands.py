"""The manual's `snakemake` and `glotlab` commands, from its blocks and its running text."""

import re
import shlex

from tests.docs.manual import PAGES, Block, blocks, code_spans, prose

COMMAND = re.compile(r"(snakemake|glotlab) ")


def commands():
    fenced = [block._replace(code=line) for block in blocks("") for line in block.code.splitlines()]
    inline = [
        Block(page, span, None) for page, text in PAGES.items() for span in code_spans(prose(text))
    ]
    return [command for command in dict.fromkeys(fenced + inline) if COMMAND.match(command.code)]


def words_of(command):
    """An option that a synopsis puts in brackets counts as given. A pipe ends the command."""
    code = command.code.partition(" | ")[0]
    return shlex.split(re.sub(r"\[(--[^]]+)\]", r"\1", code), comments=True)


def is_for_snakemake(command):
    return command.code.startswith(("snakemake", "glotlab run"))
