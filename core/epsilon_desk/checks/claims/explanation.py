"""The claim check's tiles, cautions, workings and figures."""

import math
from collections.abc import Iterator

from epsilon_desk.checks.claims.costs import Amount
from epsilon_desk.checks.claims.inputs import NOT_STATED, USUAL_DELTA
from epsilon_desk.checks.claims.model import (
    ClaimResult,
    Reproduction,
    claimed_epsilon,
    epsilon_for_a_person,
)
from epsilon_desk.checks.claims.questions import SYMBOLS, questions
from epsilon_desk.checks.claims.readings import amount_text, cautious_terms, rows
from epsilon_desk.checks.claims.verdict import verdict_on
from epsilon_desk.checks.risk.protection import Protection
from epsilon_desk.foundation.figures import Basis, Figure, cost, round_up
from epsilon_desk.foundation.findings import Findings, Highlight
from epsilon_desk.foundation.guarantee import CONTINUOUS_LAPLACE, weakness_caution
from epsilon_desk.foundation.noise_kind import NoiseKind
from epsilon_desk.foundation.settings import setting
from epsilon_desk.foundation.wording import counted, number, up
from epsilon_desk.published import papers

NOT_THEIR_CODE = "This checks their arithmetic. It does not verify their code, or these settings."


def explain(result: ClaimResult) -> Findings:
    is_training = result.inputs.kind == "training"
    method = (papers.DP_SGD, papers.SHUFFLING) if is_training else (papers.OPTIMAL_COMPOSITION,)
    return Findings(
        verdict=verdict_on(result),
        highlights=tuple(_highlights(result)),
        cautions=tuple(_cautions(result)),
        steps=tuple(_steps(result)),
        assumptions=tuple(_assumptions(result)),
        sources=(*method, papers.LOSS_DISTRIBUTIONS, papers.GAUSSIAN, papers.ZCDP),
        figures=tuple(_figures(result)),
    )


def _highlights(result: ClaimResult) -> Iterator[Highlight]:
    claim, figure = result.inputs, result.leading
    symbol, at_delta = SYMBOLS[figure.measure], f"at δ = {number(result.delta)}"
    at_delta += " (assumed)" if claim.claimed_delta is None else ""
    yield setting(claim, f"claimed_{figure.measure}")
    first, *others = rows(result)
    yield _tile(f"Our {symbol}", first.amount, at_delta if symbol == "ε" else "")
    cautious = others[-1].amount if others else None
    # A lottery can draw a record twice in an epoch, so shuffling is not always the costlier.
    if cautious and (first.amount is None or cautious.value >= first.amount.value):
        yield _tile(f"Cautious {symbol}", cautious, cautious_terms(claim))
    if result.epsilon_from_rho is not None:
        yield Highlight("Their ρ as an ε", up(result.epsilon_from_rho), at_delta)
    elif result.renyi_epsilon is not None:
        yield Highlight("By Rényi accounting", up(result.renyi_epsilon), "as many tools print it")
    if figure.claimed:
        yield _protection(result)


def _protection(result: ClaimResult) -> Highlight:
    """A matter apart from whether the arithmetic holds."""
    label, epsilon = "Protects a person", epsilon_for_a_person(result)
    if result.inputs.has_large_delta:
        return Highlight(label, "Hardly", "δ is too large")
    if epsilon is None or epsilon == math.inf:
        return Highlight(label, "Not shown", "no ε for a person follows")
    band = Protection(round_up(epsilon), 0).band
    return Highlight(label, band.capitalize(), f"by convention, at ε = {up(epsilon)}")


def _tile(label: str, amount: Amount | None, note: str) -> Highlight:
    if amount is None or amount.value == math.inf:
        return Highlight(label, amount_text(amount).capitalize())
    notes = ([] if amount.is_tight else ["an upper bound only"]) + ([note] if note else [])
    return Highlight(label, up(amount.value), "; ".join(notes))


def _cautions(result: ClaimResult) -> Iterator[str]:
    claim, most = result.inputs, result.inputs.records_per_person
    if result.leading.finding in (Reproduction.REPRODUCED, Reproduction.ROUNDED_DOWN):
        yield NOT_THEIR_CODE
        if claim.unit != "person" and most != 1:
            person = result.readings["person"]
            yield (
                f"For a person with {counted(most, 'record')}, {SYMBOLS[result.leading.measure]} "
                f"is {amount_text(person.of(result.leading.measure))}."
                if most and person
                else "With no stated cap on a person's records, there is no guarantee for a person."
            )
        if claim.is_shuffled and (replaced := result.readings["replaced"]):
            yield (
                "If one record may be swapped for another, it is "
                f"{amount_text(replaced.of(result.leading.measure))}."
            )
    elif claim.is_shuffled and result.epsilon_if_sampled is not None:
        yield (
            f"Their figure may assume Poisson sampling. That gives ε = "
            f"{up(result.epsilon_if_sampled)}, but does not apply to shuffled batches."
        )
    yield from weakness_caution(claimed_epsilon(result))
    if claim.has_large_delta:
        size = f"for {counted(claim.records, 'record')}" if claim.records else "for most data"
        yield (
            f"δ = {number(result.delta)} is too large {size}: it should be far below "
            f"1 ÷ records, and is usually {number(USUAL_DELTA)} or less."
        )


def _steps(result: ClaimResult) -> Iterator[str]:
    claim, symbol = result.inputs, SYMBOLS[result.leading.measure]
    if claim.steps and claim.batch_size and claim.records:
        yield (
            f"Batches of {number(claim.batch_size)} from {counted(claim.records, 'record')} make "
            f"{counted(claim.steps, 'step')}, counting part of a step as a whole."
        )
    for row in rows(result):
        yield f"{row.name}: {symbol} is {amount_text(row.amount)}. {row.meaning}"
    yield (
        "A claim is reproduced if it is at least our figure ÷ 1.005, since ours may be 0.5% too "
        "high. One that is lower by no more than half its last digit holds only after rounding "
        "down. One that is below a mere upper bound cannot be checked."
    )
    if len(result.figures) > 1:
        found = (f"{SYMBOLS[each.measure]}: {each.finding.value}" for each in result.figures)
        yield f"They state two figures, and the worse result counts ({'; '.join(found)})."


def _assumptions(result: ClaimResult) -> Iterator[str]:
    claim = result.inputs
    yield NOT_THEIR_CODE
    change = "swapped for a blank" if claim.is_shuffled else "added or removed"
    yield f"Their noise is sized to hide one record, {change}, and was fixed in advance."
    if claim.kind == "release" and claim.noise == NoiseKind.LAPLACE:
        yield CONTINUOUS_LAPLACE
    if claim.claimed_delta is None:
        yield f"They state no δ, so every ε here is worked out at δ = {number(result.delta)}."
    if claim.is_pure and claim.noise == NOT_STATED:
        yield "They do not name their noise, so each release is taken to have an ε and no δ."
    if claim.kind == "training" and claim.tuning_runs:
        yield "Each tuning run had the same settings as the final one, and its result was seen."


def _figures(result: ClaimResult) -> Iterator[Figure]:
    claim = result.inputs
    yield from claim.figures()
    yield Figure("finding", result.leading.finding.value)
    basis = Basis.ASSUMED if claim.claimed_delta is None else Basis.INPUT
    yield Figure("delta used", result.delta, basis=basis)
    yield Figure("steps", claim.steps, "steps")
    for measure in ("epsilon", "rho") if claim.claimed_rho else ("epsilon",):
        for key, found in result.readings.items():
            amount = found.of(measure) if found and found.of(measure).value < math.inf else None
            yield cost(f"{measure} ({key})", amount.value if amount else None)
            is_bound = ("no" if amount.is_tight else "yes") if amount else None
            yield Figure(f"{measure} ({key}) is only an upper bound", is_bound)
    yield cost("epsilon (renyi)", result.renyi_epsilon)
    yield cost("epsilon from the claimed rho", result.epsilon_from_rho)
    for rank, question in enumerate(questions(result), 1):
        yield Figure(f"question {rank}", question)
