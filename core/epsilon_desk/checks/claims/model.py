"""Whether a claim follows from the settings that came with it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import cached_property, lru_cache, partial

from epsilon_desk.accounting import epsilon_from_zcdp
from epsilon_desk.checks.claims import costs, totals
from epsilon_desk.checks.claims.costs import Amount, ClaimCost
from epsilon_desk.checks.claims.flaws import FLAWS
from epsilon_desk.checks.claims.history import TrainingHistory
from epsilon_desk.checks.claims.inputs import ClaimInputs
from epsilon_desk.checks.claims.limits import ClaimLimits
from epsilon_desk.checks.claims.stated import NOT_STATED
from epsilon_desk.checks.claims.totals import Total
from epsilon_desk.foundation.figures import round_up
from epsilon_desk.foundation.guarantee import Guarantee

# Our own ε may be this much too high, so a claim is allowed to be this much below it.
TOLERANCE = Fraction(1005, 1000)
_NO_LIMITS, _A_PERSON = ClaimLimits(), Guarantee()
_Readings = Iterator[tuple[str, ClaimCost | None]]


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
    # A platform sizes a budget's noise itself, so there is no arithmetic to repeat.
    is_taken_on_trust: bool = False

    @property
    def is_enough(self) -> bool:
        return self.ours is not None and self._covers(self.ours.value)

    @property
    def finding(self) -> Reproduction:
        if self.is_enough and not (self.missing or self.is_taken_on_trust):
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
        is_open = (
            self.finding is Reproduction.CANNOT_BE_CHECKED
            and self.missing
            and not self.is_taken_on_trust
        )
        return bool(
            is_open and self.claimed and self.ours and self.ours.is_tight and not self.is_enough
        )

    def _covers(self, cost: float) -> bool:
        return self.claimed is not None and cost <= Fraction(self.claimed) * TOLERANCE


@dataclass(frozen=True)
class ClaimResult:
    inputs: ClaimInputs
    limits: ClaimLimits
    # Only for who is protected.
    guarantee: Guarantee
    # The claim's own, or hers, or the one that we assume in its place.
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

    @property
    def is_real(self) -> bool:
        """Whether there is anything to recommend on: not the example, and not a name alone."""
        claim = self.inputs
        has_figures = self.leading.claimed or self.leading.ours or claim.flaws
        return not claim.made_up_rows and bool(has_figures or claim.handover.source)

    @property
    def missing(self) -> list[str]:
        return list(dict.fromkeys(name for figure in self.figures for name in figure.missing))

    @property
    def is_delta_assumed(self) -> bool:
        return self.inputs.claimed_delta is None and not self.limits.delta

    @property
    def units(self) -> int | None:
        """How many of their units make up whoever she protects. None if they set no cap."""
        if self.guarantee.unit == "record":
            return 1
        of_a_person = totals.units_of_a_person(self.inputs)
        return of_a_person and of_a_person * self.guarantee.people_protected_together

    @cached_property
    def least(self) -> Total | None:
        return totals.at_best(self.inputs, self.limits.delta or self.delta, self.limits.horizon)

    @cached_property
    def total(self) -> Total | None:
        """What is held to her limit."""
        return self.total_for(self.units)

    def total_for(self, units: int | None, runs: int = 1) -> Total | None:
        if not units or self.inputs.has_no_guarantee:
            return None
        delta = self.limits.delta or self.delta
        return totals.at_worst(self.inputs, delta, self.limits.horizon, units, runs)


def assess(
    claim: ClaimInputs, limits: ClaimLimits = _NO_LIMITS, guarantee: Guarantee = _A_PERSON
) -> ClaimResult:
    delta = _delta(claim, limits)
    readings = dict(_readings(claim, delta, limits.horizon))
    rho = None if claim.kind == "budget" else claim.claimed_rho
    claimed = {"epsilon": claim.claimed_epsilon, "rho": rho}
    measures = [measure for measure, written in claimed.items() if written] or ["epsilon"]
    stated = readings["stated"]
    figures = (
        ClaimedFigure(
            measure,
            claimed[measure],
            stated.of(measure) if stated else None,
            _at_best(claim, delta, measure),
            tuple(_missing(claim, measure)),
            is_taken_on_trust=claim.kind == "budget",
        )
        for measure in measures
    )
    history = claim.schedule.history if delta and claim.kind == "training" else None
    if_sampled = costs.sampled(claim, delta) if history and claim.is_shuffled else None
    return ClaimResult(
        claim,
        limits,
        guarantee,
        delta,
        readings,
        tuple(figures),
        _renyi_epsilon(history, delta) if history and not claim.is_shuffled else None,
        if_sampled.epsilon.value if if_sampled else None,
        epsilon_from_zcdp(float(rho), delta=delta) if rho and delta else None,
    )


def claimed_epsilon(result: ClaimResult) -> float:
    """As they state it, or as their ρ comes to. 0 if they state neither."""
    return float(result.inputs.claimed_epsilon or 0) or round_up(result.epsilon_from_rho or 0)


def for_a_person(result: ClaimResult) -> tuple[float, float | None] | None:
    """Their ε or ours, whichever is larger, and its δ. None if neither is about a person."""
    claim = result.inputs
    if result.inputs.has_no_guarantee:
        return None
    if ours := result.total_for(totals.units_of_a_person(claim)):
        return max(claimed_epsilon(result), ours.epsilon.value), ours.delta
    is_a_person = claim.unit == "person" or claim.records_per_person == 1
    # A budget's figure is for one window, and so says nothing of the total.
    if is_a_person and claim.kind != "budget" and not (result.least or result.total_for(1)):
        delta = claim.claimed_delta if claim.claimed_epsilon else result.delta
        return claimed_epsilon(result), delta
    return None


def _delta(claim: ClaimInputs, limits: ClaimLimits) -> float:
    if claim.claimed_delta is not None:
        return claim.claimed_delta
    if limits.delta:
        return limits.delta
    if claim.is_pure:
        return 0  # What holds with no δ holds with whichever they meant.
    return claim.usual_delta


@lru_cache(maxsize=64)
def _renyi_epsilon(history: TrainingHistory, delta: float) -> float:
    return history.mechanism.renyi_epsilon_at(delta)


def _readings(claim: ClaimInputs, delta: float, days: int) -> _Readings:
    # Where only some roles are exempt, the budgets of the others are still worth showing.
    if any(FLAWS[name].is_fatal and name != "open to all" for name in claim.flaws):
        return iter([("stated", costs.NO_GUARANTEE)])
    if claim.kind == NOT_STATED:
        return iter([("stated", None)])
    if claim.kind == "budget":
        return _budget(claim, days)
    return {"training": _training, "release": _release, "mechanism": _listed}[claim.kind](
        claim, delta
    )


def _records_claimed(claim: ClaimInputs) -> int:
    return (claim.records_per_person or 1) if claim.unit == "person" else 1


def _training(claim: ClaimInputs, delta: float) -> _Readings:
    shuffled = partial(costs.shuffled, claim, delta)
    theirs = shuffled if claim.sampling == "shuffled" else partial(costs.sampled, claim, delta)
    most, runs = claim.records_per_person, 1 + (claim.tuning_runs or 0)
    yield "stated", theirs(records=_records_claimed(claim))
    yield "shuffled", shuffled()
    yield "replaced", shuffled(records=2)
    yield "person", theirs(records=most) if most else None
    yield "tuning", None if claim.tuning_runs is None else theirs(runs=runs)
    yield "cautious", shuffled(records=most or 1, runs=runs)


def _release(claim: ClaimInputs, delta: float) -> _Readings:
    most = claim.records_per_person
    yield "stated", costs.released(claim, delta, records=_records_claimed(claim))
    if claim.is_pure:
        yield "added up", costs.released(claim, 0)
    yield "person", costs.released(claim, delta, records=most) if most else None
    yield "cautious", costs.released(claim, 0 if claim.is_pure else delta, records=most or 1)


def _listed(claim: ClaimInputs, delta: float) -> _Readings:
    most = claim.records_per_person
    yield "stated", costs.listed(claim, delta, records=_records_claimed(claim))
    yield "person", costs.listed(claim, delta, records=most) if most else None


def _budget(claim: ClaimInputs, days: int) -> _Readings:
    for name, units in (("stated", 1), ("person", totals.units_of_a_person(claim))):
        total = totals.of_budgets(claim, days, units) if units else None
        yield name, ClaimCost(total.epsilon, Amount(math.inf, False)) if total else None


def _at_best(claim: ClaimInputs, delta: float, measure: str) -> float | None:
    """A person costs at least as much as a record, so a claim below this fails either way."""
    if claim.kind in (NOT_STATED, "budget") or (
        measure == "epsilon" and claim.claimed_delta is None
    ):
        return None
    if claim.kind == "release":
        cost = costs.released(claim, delta)
    elif claim.kind == "mechanism":
        cost = costs.listed(claim, delta)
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
        is_rate_needed = claim.sampling != "shuffled" or (claim.stated_steps and not claim.epochs)
        needed += ["records", "batch_size"] if is_rate_needed and not claim.sample_rate else []
        needed += [] if claim.stated_steps else ["epochs"]
        needed += ["noise_multiplier", "sampling"]
    elif claim.kind == "release":
        needed += ["releases", "epsilon_each" if claim.is_pure else "noise_multiplier"]
    elif claim.kind == "budget":
        needed += ["renews", "releases"] if "releases" not in claim.idle_fields else ["renews"]
    if claim.unit == "person" and claim.kind != "budget":
        needed.append("records_per_person")
    return (name for name in needed if getattr(claim, name) in (None, NOT_STATED, "other"))
