"""The questions to send back to a vendor: first about this claim's gaps, then those for any."""

import math
from collections.abc import Iterator

from epsilon_desk.checks.claims.inputs import NOT_STATED, USUAL_DELTA, ClaimInputs
from epsilon_desk.checks.claims.model import ClaimedFigure, ClaimResult, Reproduction
from epsilon_desk.foundation.guarantee import safe_delta
from epsilon_desk.foundation.noise_kind import NoiseKind
from epsilon_desk.foundation.settings import examples, setting
from epsilon_desk.foundation.wording import counted, listed, number, up

SYMBOLS = {"epsilon": "ε", "rho": "ρ"}
SETTINGS = {
    "claimed_epsilon": "the ε",
    "claimed_delta": "the δ",
    "records": "the number of records",
    "batch_size": "the batch size",
    "epochs": "the number of epochs",
    "noise_multiplier": "the noise multiplier",
    "releases": "the number of releases",
    "epsilon_each": "the ε of each release",
    "sampling": "how batches are drawn",
    "records_per_person": "the most records that one person can have",
}
_TO_THEM = {
    "They say it protects": "It protects",
    "Their noise multiplier": "Noise multiplier",
    "Their kind of noise": "Kind of noise",
}
_ASKED_APART = ("kind", "sampling", "records_per_person")
_CLOSING = "Please answer in writing, so that we can keep it with our assessment. Thank you."
_FOR_ANY_CLAIM = (
    "Which library and version add the noise, and which accounting method gave your figure?",
    "Is anything else released or trained from the same data, with or without this guarantee? "
    "Does the guarantee reset over time?",
    "Were any bounds, categories or vocabularies chosen by looking at the private data?",
    "Who can see the raw data, and has anyone independent reviewed or tested the code, including "
    "its random numbers and floating-point arithmetic?",
)


def questions(result: ClaimResult) -> list[str]:
    claim = result.inputs
    return [
        *(each for figure in result.figures for each in _about_the_figure(result, figure)),
        *_about_the_settings(result),
        *_about_the_unit(claim),
        *(_about_training(claim) if claim.kind == "training" else ()),
        *_FOR_ANY_CLAIM,
    ]


def letter(result: ClaimResult) -> str:
    vendor = result.inputs.vendor
    numbered = (f"{rank}. {each}" for rank, each in enumerate(questions(result), 1))
    subject = "Questions about your differential privacy claim"
    heading = (f"To: {vendor}\n" if vendor else "") + subject
    return "\n\n".join(
        [
            *_draft_notice(result.inputs),
            heading,
            *_as_understood(result.inputs),
            *numbered,
            _CLOSING,
        ]
    )


def guessed(result: ClaimResult, figure: ClaimedFigure) -> str:
    """What our figure takes for granted in place of the settings that are missing."""
    guesses = {
        "claimed_delta": f"δ is {number(result.delta)}",
        "sampling": "batches are drawn by Poisson sampling",
        "records_per_person": "each person has only one record",
    }
    return listed([guesses[name] for name in figure.missing])


def _as_understood(claim: ClaimInputs) -> Iterator[str]:
    """So that they can spot a slip in what was typed."""
    stated = [each for each in claim.used_fields if getattr(claim, each) not in (None, NOT_STATED)]
    if lines := [setting(claim, name) for name in stated if name != "vendor"]:
        yield "We have recorded your claim as follows. Please correct anything that is wrong.\n" + (
            "\n".join(f"- {_TO_THEM.get(each.label, each.label)}: {each.value}" for each in lines)
        )


def _draft_notice(claim: ClaimInputs) -> Iterator[str]:
    if claim.made_up_rows:
        yield "Draft, not to be sent: this vendor and its settings are made up."
    elif named := "; ".join(map(str, examples(claim, claim.used_fields))):
        yield f"Draft, not to be sent until you confirm the example's values. {named}."


def _about_the_figure(result: ClaimResult, figure: ClaimedFigure) -> Iterator[str]:
    if figure.claimed is None or figure.ours is None or figure.is_enough:
        return
    symbol = SYMBOLS[figure.measure]
    claimed = f"{symbol} = {figure.claimed}"
    if figure.ours.value == math.inf:
        yield "No ε holds with δ = 0 when the noise is Gaussian. Which δ did you use?"
    elif figure.finding is Reproduction.ROUNDED_DOWN:
        yield (
            f"From your settings we get {symbol} = {up(figure.ours.value)}, and you state "
            f"{claimed}. Will you restate it, rounded up?"
        )
    elif figure.finding is Reproduction.NOT_REPRODUCED and figure.at_best:
        at_delta = f" at δ = {number(result.delta)}" if figure.measure == "epsilon" else ""
        yield (
            f"From your settings we get {symbol} = {up(figure.at_best)}{at_delta} for one record, "
            f"and you state {claimed}. Please send the calculation and the exact settings."
        )
    elif not figure.missing:
        yield (
            f"From your settings we can show only that {symbol} is at most "
            f"{up(figure.ours.value)}. Which analysis gives {claimed}?"
        )
    else:
        yield (
            f"Your figures do not match ours. If {guessed(result, figure)}, your settings give "
            f"{symbol} {'=' if figure.ours.is_tight else 'at most'} {up(figure.ours.value)}, and "
            f"you state {claimed}. Please send the calculation."
        )


def _about_the_settings(result: ClaimResult) -> Iterator[str]:
    claim = result.inputs
    missing = dict.fromkeys(name for figure in result.figures for name in figure.missing)
    if claim.is_pure and claim.claimed_delta is None:
        missing["claimed_delta"] = None
    if wanted := [SETTINGS[n] for n in missing if n not in _ASKED_APART]:
        yield f"Please state {listed(wanted)}."
    if claim.kind == NOT_STATED:
        yield "Is the claim about a trained model or about releases, and with what settings?"
    elif claim.kind == "release":
        if claim.noise == NOT_STATED:
            yield "What kind of noise do you add, and does each release have a δ of its own?"
        elif claim.noise == NoiseKind.LAPLACE:
            yield "Is your Laplace noise continuous, or the whole-number (discrete) kind?"
        yield "Were the number of releases and their noise fixed before the first one was made?"
    if claim.has_large_delta:
        size = f"for {counted(claim.records, 'record')}" if claim.records else "for most data"
        yield (
            f"Your δ is too large {size}. What is ε at a δ of "
            f"{number(min(USUAL_DELTA, safe_delta(claim.records or 1)))}?"
        )


def _about_the_unit(claim: ClaimInputs) -> Iterator[str]:
    if claim.unit == NOT_STATED:
        yield "What does the guarantee protect: one record, one day's data or a whole person?"
    if claim.records_per_person is None:
        yield "How many records can one person have, and how is that cap enforced?"
    elif claim.records_per_person > 1 and claim.unit != "person":
        yield f"What is ε for a person with {counted(claim.records_per_person, 'record')}?"
    else:
        yield "How do you enforce the cap on one person's records?"


def _about_training(claim: ClaimInputs) -> Iterator[str]:
    if claim.sampling == "poisson":
        yield (
            "Does the code that ran really draw each batch by Poisson sampling, with no "
            "shuffling and no cap on the batch's size?"
        )
    else:
        yield "How exactly are batches drawn, and does your accounting assume that same method?"
    if claim.tuning_runs is None:
        yield "How many other runs used the same records, and does your figure count them?"
    elif claim.tuning_runs:
        yield f"What is the total with the {counted(claim.tuning_runs, 'tuning run')} counted?"
