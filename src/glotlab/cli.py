"""The `glotlab` command. Each subcommand imports what it needs, so that help is instant."""

import io
import json
import os
import sys
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

import typer

from glotlab.errors import UserError, suggest

app = typer.Typer(
    help="Studies of learning language from little data, as one Snakemake workflow.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _one_of(what: str, *choices: str) -> Any:
    def checked(value: str) -> str:
        if value not in choices:
            raise UserError(f"There is no {what} '{value}'. {suggest(value, choices)}")
        return value

    return typer.Option(help=f"{', '.join(choices[:-1])} or {choices[-1]}.", callback=checked)


Format = Annotated[str | None, typer.Option("--format", help="By default, told from the file.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Device = Annotated[str, _one_of("device", "auto", "cpu", "cuda", "mps")]
Precision = Annotated[str, _one_of("precision", "auto", "fp32", "bf16")]


@app.command(
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
    add_help_option=False,
)
def run(context: typer.Context) -> None:
    """Run the workflow in this folder. All arguments go to Snakemake."""
    from glotlab.launch import launch

    launch(context.args)


@app.command()
def inspect(
    file: Path,
    format_name: Format = None,
    text: Annotated[str | None, typer.Option(help="The text's column: a name or number.")] = None,
    label: Annotated[str | None, typer.Option(help="The label's column.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show what the readers see in a data file, or every fault that it has."""
    from glotlab.data import inspection

    dropped: Counter[str] = Counter()
    name = inspection.format_of(file, format_name)
    try:
        summary = inspection.inspect(file, name, dropped=dropped, text=text, label=label)
    except UserError as error:
        guessed = "" if format_name else f"\nIt was read as {name}; --format chooses another."
        raise UserError(f"{error}{guessed}") from None
    _print(summary | ({"dropped": dropped} if dropped and not as_json else {}), as_json)


@app.command()
def predict(
    model: Path,
    file: Path,
    format_name: Format = None,
    column: Annotated[str | None, typer.Option(help="The text's column in a table.")] = None,
    device: Device = "auto",
    precision: Precision = "auto",
) -> None:
    """Tag or classify a file with a fine-tuned model.

    Plain text has one sentence or text to a line; for a tagger, spaces separate its words.
    Prints each word, a tab and its tag, or each label, a tab and its text.
    """
    from glotlab.encoders.predict import predict_file

    for line in predict_file(model, file, format_name, column, device, precision):
        print(line)


@app.command()
def score(
    model: str,
    pairs: Path,
    scoring: Annotated[
        str | None,
        typer.Option(
            help="For causal models whole_sentence (default) or target_word_given_prefix; for "
            "masked ones masked_both_sides (default), masked_prefix_only or masked_piece."
        ),
    ] = None,
    full_stop: Annotated[bool, typer.Option(help="Add one where a pair has none.")] = True,
    vocabulary: Annotated[Path | None, typer.Option(help="A pickled LSTM's word list.")] = None,
    lower_case: Annotated[bool, typer.Option("--lower-case", help="For a pickled LSTM.")] = False,
    capitalise: Annotated[bool, typer.Option("--capitalise", help="For a pickled LSTM.")] = False,
    device: Device = "auto",
    precision: Precision = "auto",
    as_json: AsJson = False,
) -> None:
    """Score a language model on minimal pairs. A tie is wrong.

    MODEL is the folder of a trained LSTM, a causal or masked Hugging Face model (a name or a
    folder), or a pickled LSTM with --vocabulary. PAIRS has two columns, the grammatical sentence
    first, or is a file of CLAMS or BLiMP.
    """
    from glotlab.studies.syntax.command import score_file

    summary = score_file(
        model,
        pairs,
        scoring,
        full_stop=full_stop,
        device=device,
        precision=precision,
        word_list=vocabulary,
        lower_case=lower_case,
        capitalise=capitalise,
    )
    _print(summary, as_json)


@app.command()
def translate(
    model: Path,
    file: Path,
    to: Annotated[str, typer.Option(help="The language to translate into.")],
    beam: Annotated[int, typer.Option(min=1, help="1 is greedy search.")] = 5,
    length_penalty: Annotated[float, typer.Option(min=0, help="0 favours short output.")] = 1.0,
    device: Device = "auto",
    precision: Precision = "auto",
) -> None:
    """Translate a file with one sentence to a line. Prints one line for each."""
    from glotlab.studies.ssnmt.command import translate_file

    for line in translate_file(model, file, to, beam, length_penalty, device, precision):
        print(line)


def _print(summary: dict[str, Any], as_json: bool) -> None:
    if as_json:
        print(json.dumps(summary, ensure_ascii=False))
        return
    for name, value in summary.items():
        if value == {}:
            continue
        if isinstance(value, dict):
            value = ", ".join(f"{key} {count}" for key, count in value.items())
        print(f"{name}: {value}")


def main() -> None:
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # as the files are, whatever the locale
    try:
        app()
    except (UserError, OSError) as error:
        sys.exit("glotlab: " + str(error).replace("\n", "\n  "))
