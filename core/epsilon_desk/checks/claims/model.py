"""Whether a claim follows from the settings that came with it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import partial

from epsilon_desk.accounting import epsilon_from_zcdp
from epsilon_desk.checks.claims import costs
from epsilon_desk.checks.claims.costs import Amount, ClaimCost
from epsilon_desk.checks.claims.inputs import NOT_STATED, USUAL_DELTA, ClaimInputs
from epsilon_desk.foundation.figures import round_up
from epsilon_desk.foundation.guarantee import safe_delta

# Our own ε may be this much too high, so a claim is allowed to be this much below it.
TOLERANCE = Fraction(1005, 1000)


class Reproduction(Enum):
    """From the worst to the best."""

    NOT_REPRODUCED = "not reproduced"
    CANNOT_BE_CHECKED = "cannot be checked"
    ROUNDED_DOWN = "only after rounding down"
    REPRODUCED = "reproduced"


@dataclass(frozen=True)
class ClaimedFigure:
    """One claimed figure, "epsilon" or "rho". `missing` names the fields that it needs."""

    measure: str
    claimed: str | None
    ours: Amount | None
    # What one record really costs, where that is known.
    at_best: float | None
    missing: tuple[str, ...]

    @property
    def is_enough(self) -> bool:
        return self.ours is not None and self._covers(self.ours.value)

    @property
    def finding(self) -> Reproduction:
        if self.is_enough and not self.missing:
            return Reproduction.REPRODUCED
        if self.claimed is None or self.at_best is None or self._covers(self.at_best):
            return Reproduction.CANNOT_BE_CHECKED
        last_digit = Fraction(10) ** int(Decimal(self.claimed).as_tuple().exponent)
        if self.at_best > Fraction(self.claimed) + last_digit / 2:
            return Reproduction.NOT_REPRODUCED
        is_settled = self.ours is not None and self.ours.is_tight and not self.missing
        return Reproduction.ROUNDED_DOWN if is_settled else Reproduction.CANNOT_BE_CHECKED

    @property
    def seems_too_low(self) -> bool:
        """It would be, if the settings that are missing were the usual ones."""
        is_open = self.finding is Reproduction.CANNOT_BE_CHECKED and self.missing
        return bool(
            is_open and self.claimed and self.ours and self.ours.is_tight and not self.is_enough
        )

    def _covers(self, cost: float) -> bool:
        return self.claimed is not None and cost <= Fraction(self.claimed) * TOLERANCE


@dataclass(frozen=True)
class ClaimResult:
    inputs: ClaimInputs
    # The claim's own, or the one that we assume in its place.
    delta: float
    # By the name of each set of assumptions, "stated" first.
    readings: dict[str, ClaimCost | None]
    figures: tuple[ClaimedFigure, ...]
    renyi_epsilon: float | None
    epsilon_if_sampled: float | None
    epsilon_from_rho: float | None

    @property
    def leading(self) -> ClaimedFigure:
        """The figure that came out worst."""
        return min(self.figures, key=lambda figure: list(Reproduction).index(figure.finding))


def assess(claim: ClaimInputs) -> ClaimResult:
    delta = _delta(claim)
    readings: dict[str, ClaimCost | None] = {"stated": None}
    if claim.kind != NOT_STATED:
        readings = dict((_release if claim.kind == "release" else _training)(claim, delta))
    claimed = {"epsilon": claim.claimed_epsilon, "rho": claim.claimed_rho}
    measures = [measure for measure, written in claimed.items() if written] or ["epsilon"]
    stated = readings["stated"]
    figures = (
        ClaimedFigure(
            measure,
            claimed[measure],
            stated.of(measure) if stated else None,
            _at_best(claim, delta, measure),
            tuple(_missing(claim, measure)),
        )
        for measure in measures
    )
    run = costs.run_of(claim) if delta else None
    rho = claim.claimed_rho
    return ClaimResult(
        claim,
        delta,
        readings,
        tuple(figures),
        run.mechanism.renyi_epsilon_at(delta) if run and not claim.is_shuffled else None,
        run.epsilon_at(delta) if run and claim.is_shuffled else None,
        epsilon_from_zcdp(float(rho), delta=delta) if rho and delta else None,
    )


def claimed_epsilon(result: ClaimResult) -> float:
    """As they state it, or as their ρ comes to. 0 if they state neither."""
    return float(result.inputs.claimed_epsilon or 0) or round_up(result.epsilon_from_rho or 0)


def epsilon_for_a_person(result: ClaimResult) -> float | None:
    """Their figure or ours, whichever is larger. None if neither is about a person."""
    claim, ours = result.inputs, result.readings.get("person")
    if ours is None and claim.unit != "person" and claim.records_per_person != 1:
        return None
    return max(claimed_epsilon(result), ours.of("epsilon").value if ours else 0)


def _delta(claim: ClaimInputs) -> float:
    if claim.claimed_delta is not None:
        return claim.claimed_delta
    if claim.is_pure:
        return 0  # What holds with no δ holds with whichever they meant.
    return min(USUAL_DELTA, safe_delta(claim.records or 1))


def _records_claimed(claim: ClaimInputs) -> int:
    return (claim.records_per_person or 1) if claim.unit == "person" else 1


def _training(claim: ClaimInputs, delta: float) -> Iterator[tuple[str, ClaimCost | None]]:
    shuffled = partial(costs.shuffled, claim, delta)
    theirs = shuffled if claim.sampling == "shuffled" else partial(costs.sampled, claim, delta)
    most, runs = claim.records_per_person, 1 + (claim.tuning_runs or 0)
    yield "stated", theirs(records=_records_claimed(claim))
    yield "shuffled", shuffled()
    yield "replaced", shuffled(records=2)
    yield "person", theirs(records=most) if most else None
    yield "tuning", None if claim.tuning_runs is None else theirs(runs=runs)
    yield "cautious", shuffled(records=most or 1, runs=runs)


def _release(claim: ClaimInputs, delta: float) -> Iterator[tuple[str, ClaimCost | None]]:
    most = claim.records_per_person
    yield "stated", costs.released(claim, delta, records=_records_claimed(claim))
    if claim.is_pure:
        yield "added up", costs.released(claim, 0)
    yield "person", costs.released(claim, delta, records=most) if most else None
    yield "cautious", costs.released(claim, 0 if claim.is_pure else delta, records=most or 1)


def _at_best(claim: ClaimInputs, delta: float, measure: str) -> float | None:
    """A person costs at least as much as a record, so a claim below this fails either way."""
    if claim.kind == NOT_STATED or (measure == "epsilon" and claim.claimed_delta is None):
        return None
    if claim.kind == "release":
        cost = costs.released(claim, delta)
    elif measure == "epsilon" and not delta and claim.noise_multiplier:
        return math.inf  # Gaussian noise needs a δ, however batches are drawn.
    elif claim.sampling in ("poisson", "shuffled"):
        cost = (costs.shuffled if claim.sampling == "shuffled" else costs.sampled)(claim, delta)
    else:  # Some ways of drawing batches cost less than either.
        return None
    return cost.of(measure).value if cost and cost.of(measure).is_tight else None


def _missing(claim: ClaimInputs, measure: str) -> Iterator[str]:
    needed = ["kind"] if claim.claimed_rho else ["claimed_epsilon", "kind"]
    if measure == "epsilon" and not claim.is_pure:
        needed.append("claimed_delta")
    if claim.kind == "training":
        needed += ["records", "batch_size"] if claim.sampling != "shuffled" else []
        needed += ["epochs", "noise_multiplier", "sampling"]
    elif claim.kind == "release":
        needed += ["releases", "epsilon_each" if claim.is_pure else "noise_multiplier"]
    if claim.unit == "person":
        needed.append("records_per_person")
    return (name for name in needed if getattr(claim, name) in (None, NOT_STATED, "other"))
