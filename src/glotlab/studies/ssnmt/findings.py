"""The study's findings, each a sentence computed from its tables."""

from typing import Any

from glotlab.report.frames import one, where
from glotlab.report.section import Section
from glotlab.report.verdicts import Verdict, unanimous, verdict_between_trainings, verdict_from
from glotlab.report.wording import counted, spread
from glotlab.studies.ssnmt.labels import ARCHITECTURES, system_name
from glotlab.studies.ssnmt.results import Results
from glotlab.studies.ssnmt.systems import CONTROLS, MAIN
from glotlab.studies.ssnmt.tables import BOTH

# What the main system is set against, and whether the paper claims that it wins.
QUESTIONS: list[tuple[str, dict[str, str], bool]] = [
    ("Does the margin beat the cosine?", {"simP": "simP"}, True),
    ("Do two representations beat one?", {"margE": "margE", "margH": "margH"}, True),
    ("Does mining with the trained model help?", {"frozen": "a miner frozen at the start"}, False),
    ("What do the controls reach?", {"random": "random pairs", "gold": "the gold pairs"}, False),
]


def add_findings(section: Section, results: Results) -> None:
    _headline(section, results)
    _mining(section, results)
    _growth(section, results)
    for question, rivals, is_claim in QUESTIONS if results.split else ():
        _comparison(section, results, question, rivals, is_claim)
    _curriculum(section, results)


def _headline(section: Section, results: Results) -> None:
    name = system_name(*results.featured)
    if results.split:
        kept = where(results.kept, **results.featured._asdict(), split=results.split, metric="bleu")
        scores = [one(kept, direction=direction) for direction in results.directions]
        both = " and ".join(f"{spread(row)} for {row.direction}" for row in scores)
        sentences = counted(scores[0].n, f"{results.split} sentence")
        chosen = " that also chose its epoch" * (results.split == "dev")
        if results.test_in_dev:
            chosen = f", of which {results.test_in_dev:,} also chose its epoch"
        seeds = counted(scores[0].seeds, "seed")
        sentence = f"{name} reaches a BLEU of {both}, on {sentences}{chosen} ({seeds})."
    else:
        sentence = f"There is no BLEU for {name}, since there is no parallel dev or test set."
    pairs, bleu = _changes(results)
    if pairs:
        sentence += f" From epoch 1 to {pairs.epoch}, its pairs change by {spread(pairs, '+,.0f')}"
        sentence += f" and its dev BLEU by {spread(bleu, '+.1f')}." if bleu else "."
    section.headline(sentence, _verdict(results, pairs, bleu))


def _changes(results: Results) -> tuple[Any, Any]:
    """In the accepted pairs and in dev BLEU, from the first epoch to the last, if known."""
    growth = where(results.growth, **results.featured._asdict(), direction=BOTH)
    return one(growth, metric="pairs"), one(growth, metric="bleu")


def _mining(section: Section, results: Results) -> None:
    kept = where(results.kept, **results.featured._asdict())
    pairs, name = one(kept, metric="pairs"), system_name(*results.featured)
    mined = (
        f"{name} accepts {pairs.value:,.0f} pairs from "
        f"{counted(results.corpus.documents, 'document')} ({counted(pairs.seeds, 'seed')})"
    )
    if (precision := one(kept, metric="precision")) and (recall := one(kept, metric="recall")):
        mined += (
            f", with precision {spread(precision, '.2f')} and recall {spread(recall, '.2f')} of "
            f"{recall.n:,} true pairs"
        )
    section.finding(f"{mined}.")


def _growth(section: Section, results: Results) -> None:
    pairs, bleu = _changes(results)
    if not pairs:
        return
    sentence = (
        f"From epoch 1 to {pairs.epoch}, accepted pairs go from {pairs.first:,.0f} to "
        f"{pairs.last:,.0f}, a change of {spread(pairs, '+,.0f')}"
    )
    if bleu:
        sentence += (
            f", and mean BLEU on {bleu.n:,} dev sentences from {bleu.first:.1f} to "
            f"{bleu.last:.1f}, a change of {spread(bleu, '+.1f')}"
        )
    section.finding(f"{sentence}.", _verdict(results, pairs, bleu))


def _comparison(
    section: Section, results: Results, question: str, rivals: dict[str, str], is_claim: bool
) -> None:
    architecture = results.featured.architecture
    contrasts = where(
        results.contrasts,
        architecture=architecture,
        rival_architecture=architecture,
        split=results.split,
        metric="bleu",
        direction=BOTH,
    )
    gaps = [gap for rival in rivals if (gap := one(contrasts, rival_system=rival))]
    if not gaps:
        return
    parts = " and ".join(
        f"{spread(gap, '+.1f')} from that of {rivals[gap.rival_system]}" for gap in gaps
    )
    seeds = min(gap.seeds for gap in gaps)
    over = (
        f"over {seeds} seeds" if seeds > 1 else "in one run" + ", which cannot settle it" * is_claim
    )
    sentence = (
        f"{question} With the {ARCHITECTURES[architecture]}, {MAIN}'s mean BLEU on {gaps[0].n:,} "
        f"{results.split} sentences differs by {parts}, {over}."
    )
    verdict = unanimous(verdict_between_trainings(gap.low, gap.high, gap.seeds) for gap in gaps)
    section.finding(sentence, verdict if is_claim else None)


def _curriculum(section: Section, results: Results) -> None:
    growth = where(results.growth, **results.featured._asdict())
    anchored, words = (one(growth, metric=metric) for metric in ("anchored", "words"))
    if not (anchored and words):
        return
    fewer_anchors = anchored._replace(low=-anchored.high, high=-anchored.low)
    section.finding(
        f"Do later pairs get harder? The share that has a number or name in common goes from "
        f"{anchored.first:.1%} to {anchored.last:.1%}, a change of {spread(anchored, '+.1%')}, and "
        f"their length from {words.first:.1f} to {words.last:.1f} words, a change of "
        f"{spread(words, '+.1f')}, in samples of at least {words.n:,} pairs.",
        _verdict(results, fewer_anchors, words),
    )


def _verdict(results: Results, *effects: Any) -> Verdict:
    """Of a claim that all of these are positive. The paper makes none about a control."""
    if not all(effects) or results.featured.system in CONTROLS:
        return "cannot tell"
    return unanimous(verdict_from(effect.low, effect.high) for effect in effects)
