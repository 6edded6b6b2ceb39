"""transformers' `Trainer`, with its best ordinary settings."""

import gc
import tempfile
from functools import partial
from typing import Any

import transformers

from benchmarks.case import Conditions
from benchmarks.encoder_models import padded


def make_trainer(model: Any, labels: list[str], conditions: Conditions, **settings: Any) -> Any:
    """It takes its windows in the order given, and neither logs nor saves."""
    arguments = transformers.TrainingArguments(
        output_dir=tempfile.gettempdir(),
        use_cpu=conditions.device == "cpu",
        dataloader_pin_memory=conditions.device == "cuda",
        train_sampling_strategy="sequential",
        remove_unused_columns=False,
        save_strategy="no",
        logging_strategy="no",
        logging_nan_inf_filter=False,
        report_to="none",
        disable_tqdm=True,
        **settings,
    )
    gc.freeze()  # each call of a Trainer collects garbage, which a short round would feel
    collate = partial(padded, labels=labels, model=model)
    return transformers.Trainer(model, arguments, data_collator=collate)
