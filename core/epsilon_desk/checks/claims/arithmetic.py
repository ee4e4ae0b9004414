"""Whether a claim follows from its settings, as one sentence."""

import math
from decimal import Decimal

from epsilon_desk.checks.claims.costs import Amount
from epsilon_desk.checks.claims.inputs import ClaimInputs
from epsilon_desk.checks.claims.model import ClaimedFigure, ClaimResult, Reproduction
from epsilon_desk.checks.claims.readings import amount_text, protected
from epsilon_desk.checks.claims.stated import NOT_STATED
from epsilon_desk.checks.claims.terms import SETTINGS, SYMBOLS, guessed
from epsilon_desk.foundation.wording import listed, number, up


def label(figure: ClaimedFigure) -> str:
    return figure.finding.value + (", and seems too low" if figure.seems_too_low else "")


def sentence(result: ClaimResult) -> str:
    claim, figure = result.inputs, result.leading
    symbol, ours, finding = SYMBOLS[figure.measure], figure.ours, figure.finding
    who = f"{claim.vendor} claims" if claim.vendor else "They claim"
    claimed = f"{who} {symbol} = {figure.claimed}"
    at_delta = f" at δ = {number(result.delta)}" if figure.measure == "epsilon" else ""
    if finding is Reproduction.NOT_REPRODUCED and figure.at_best:
        if figure.at_best == math.inf:
            return f"{claimed} with δ = {number(result.delta)}, but their noise needs a larger δ."
        even = "" if ours == Amount(figure.at_best, True) else ", even for one record"
        gives = f"{symbol} = {up(figure.at_best)}{at_delta}{even}"
        return f"{claimed}, but their settings give {gives}."
    if figure.missing or ours is None:
        return _about_gaps(result)
    if ours.value == math.inf:
        unit = protected(claim)
        return f"{claimed}, but we can show no {symbol} for {unit}{at_delta} from their settings."
    value = up(ours.value)
    if finding is Reproduction.ROUNDED_DOWN:
        return (
            f"Their settings give {symbol} = {value}{at_delta}. That rounds to the "
            f"{figure.claimed} they claim, but privacy loss should be rounded up: use {value}."
        )
    if finding is Reproduction.CANNOT_BE_CHECKED:
        return (
            f"{claimed}. {_why_only_a_bound(claim, figure)}, we can show only an upper "
            f"bound: {amount_text(ours)}. Their claim is neither confirmed nor refuted."
        )
    unit = protected(claim)
    close = ", which is the same within 0.5%" if ours.value > Decimal(figure.claimed or 0) else ""
    return f"{claimed}, and their settings give {amount_text(ours)}{at_delta} for {unit}{close}."


def _about_gaps(result: ClaimResult) -> str:
    claim, figure = result.inputs, result.leading
    if figure.claimed is None:
        return "No claim has been entered. Paste what they sent, or type the ε that they state."
    if "kind" in figure.missing:
        gaps = "What the claim is about, and their settings, have still to be entered."
    elif figure.missing == ("sampling",) and claim.sampling == "other":
        gaps = "We have no figure for their way of drawing batches."
    else:
        gaps = f"They do not state {listed([SETTINGS[name] for name in figure.missing])}."
    if figure.ours is None or figure.ours.value == math.inf:
        if result.epsilon_from_rho is None:
            return gaps
        converted = f"ε = {up(result.epsilon_from_rho)} at δ = {number(result.delta)}"
        return f"ρ = {claim.claimed_rho} amounts to {converted}. {gaps}"
    outcome = "within their claim" if figure.is_enough else "above their claim"
    return (
        f"{gaps} If {guessed(result, figure)}, "
        f"{SYMBOLS[figure.measure]} would be {amount_text(figure.ours)}, {outcome}."
    )


def _why_only_a_bound(claim: ClaimInputs, figure: ClaimedFigure) -> str:
    if claim.unit == "person" and (claim.records_per_person or 1) > 1:
        return "For a person with several records"
    if claim.is_shuffled:
        return "For shuffled batches"
    if claim.is_pure and claim.noise == NOT_STATED:
        return "Without the kind of noise"
    if claim.is_pure and claim.claimed_delta is None and figure.measure == "epsilon":
        return "Without their δ"
    return "For these settings"
