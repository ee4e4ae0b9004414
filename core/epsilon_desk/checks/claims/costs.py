"""What a vendor's settings cost, under one set of assumptions. None where a setting is missing."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache

from epsilon_desk.accounting import Laplace, ParameterError, PureDP, at_most, from_json, gaussian
from epsilon_desk.accounting.at_most import Effort
from epsilon_desk.accounting.groups import group_epsilon
from epsilon_desk.checks.claims.history import TrainingHistory
from epsilon_desk.checks.claims.inputs import ClaimInputs
from epsilon_desk.checks.timeline.tally import together
from epsilon_desk.checks.training.inputs import LEAST_NOISE
from epsilon_desk.foundation.figures import exact
from epsilon_desk.foundation.noise_kind import NoiseKind

# A figure that is only an upper bound takes many evaluations, so it makes do with fewer phases.
ROUGH_PHASES = 12


@dataclass(frozen=True, order=True)
class Amount:
    """Unless it `is_tight`, the true figure may be far lower. Infinite if there is no guarantee."""

    value: float
    is_tight: bool
    # Loose only because the accountant ran out of effort, which is not the vendor's doing.
    is_coarse: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class ClaimCost:
    epsilon: Amount
    rho: Amount

    def as_upper_bound(self) -> "ClaimCost":
        return ClaimCost(replace(self.epsilon, is_tight=False), replace(self.rho, is_tight=False))

    def of(self, measure: str) -> Amount:
        return self.rho if measure == "rho" else self.epsilon


NO_GUARANTEE = ClaimCost(Amount(math.inf, is_tight=True), Amount(math.inf, is_tight=True))


def sampled(
    claim: ClaimInputs, delta: float, *, records: int = 1, runs: int = 1
) -> ClaimCost | None:
    """Training on Poisson-sampled batches, for `records` together."""
    if (history := claim.schedule.history) is None:
        return None
    if records > 1 or runs > 1:
        return _sampled(history.in_at_most(ROUGH_PHASES), delta, records, runs).as_upper_bound()
    cost = _sampled(history, delta, 1, 1)
    return cost.as_upper_bound() if "joined phases" in claim.handover.traits else cost


def shuffled(
    claim: ClaimInputs, delta: float, *, records: int = 1, runs: int = 1
) -> ClaimCost | None:
    """Each record is in one batch of each epoch, and the attacker is taken to know which."""
    if (epochs := claim.schedule.epochs_by_noise()) is None:
        return None
    cost = _gaussians([(noise, count * runs) for noise, count in epochs.items()], records, delta)
    is_whole = claim.sample_rate == 1 or (claim.records and claim.batch_size == claim.records)
    is_one_batch = is_whole and not claim.handover.later_phases
    return cost if is_one_batch and records == runs == 1 else cost.as_upper_bound()


def released(claim: ClaimInputs, delta: float, *, records: int = 1) -> ClaimCost | None:
    if claim.releases and claim.is_pure and claim.epsilon_each:
        each = float(exact(claim.epsilon_each) * records)
        cost = _pure(each, claim.releases, delta, is_laplace=claim.noise == NoiseKind.LAPLACE)
    elif claim.releases and not claim.is_pure and claim.noise_multiplier:
        cost = _gaussians([(claim.noise_multiplier, claim.releases)], records, delta)
    else:
        return None
    return cost if records == 1 else cost.as_upper_bound()


def listed(claim: ClaimInputs, delta: float, *, records: int = 1) -> ClaimCost | None:
    """Of the steps in a pasted mechanism."""
    text = claim.handover.mechanism
    return _listed(text, delta, records) if text else None


def _gaussians(uses: Iterable[tuple[float, int]], records: int, delta: float) -> ClaimCost:
    """So many at each noise. With no sampling, they are as one Gaussian with less noise."""
    rho = float(sum(count * records**2 / (2 * exact(noise) ** 2) for noise, count in uses))
    as_one = 1 / (math.sqrt(2 * rho) * (1 + 1e-14))
    epsilon = gaussian.epsilon_at(as_one, delta) if delta else math.inf
    return ClaimCost(Amount(epsilon, True), Amount(rho, True))


# Moving the claim's slider changes none of these.
@lru_cache(maxsize=256)
def _sampled(history: TrainingHistory, delta: float, records: int, runs: int) -> ClaimCost:
    def epsilon_at(delta: float) -> float:
        return float(together(history, runs, 0, 0, delta, Effort.SEARCH)[0])

    # Sampling earns no credit in ρ, so this ρ is the run's own.
    uses = [(noise, steps * runs) for noise, _, steps in history.phases]
    unsampled = _gaussians(uses, records, delta)
    if not delta:
        return unsampled
    if records == 1:
        effort = Effort.ANSWER if runs == 1 else Effort.SEARCH
        value, is_tight = together(history, runs, 0, 0, delta, effort)
        return replace(unsampled, epsilon=Amount(float(value), is_tight, is_coarse=not is_tight))
    as_group = group_epsilon(epsilon_at, delta, records)
    if as_group == math.inf:
        as_group = _one_by_one(history, delta, records, runs)
    return replace(unsampled, epsilon=Amount(min(as_group, unsampled.epsilon.value), False))


def _one_by_one(history: TrainingHistory, delta: float, records: int, runs: int) -> float:
    """A step is the sum of m steps, one for each record, with an m-th of the variance each."""
    divided = history.with_noise_divided(math.sqrt(records) * (1 + 1e-14))
    if divided.least_noise < LEAST_NOISE:
        return math.inf
    return float(together(divided, runs * records, 0, 0, delta, Effort.SEARCH)[0])


@lru_cache(maxsize=64)
def _listed(text: str, delta: float, records: int) -> ClaimCost:
    mechanism = from_json(text)
    rho = Amount(mechanism.rho() * records**2, False)
    if records == 1:
        bound = at_most.epsilon(mechanism, delta)
        return ClaimCost(Amount(bound.value, bound.is_tight, is_coarse=not bound.is_tight), rho)
    # With no δ, a group simply costs so many times as much.
    added_up = records * mechanism.epsilon_bound(0).value
    as_group = group_epsilon(
        lambda at: at_most.epsilon(mechanism, at, Effort.SEARCH).value, delta, records
    )
    return ClaimCost(Amount(min(as_group, added_up), False), rho)


@lru_cache(maxsize=256)
def _pure(each: float, count: int, delta: float, *, is_laplace: bool) -> ClaimCost:
    try:
        bound = at_most.epsilon((Laplace if is_laplace else PureDP)(each) * count, delta)
        epsilon = Amount(bound.value, bound.is_tight and is_laplace, is_coarse=not bound.is_tight)
    except ParameterError:  # An ε so large that plain addition loses nothing.
        epsilon = Amount(float(exact(each) * count), False)
    return ClaimCost(epsilon, Amount(float(count * exact(each) ** 2 / 2), False))
