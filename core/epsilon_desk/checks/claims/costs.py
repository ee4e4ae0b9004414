"""What a vendor's settings cost, under one set of assumptions. None where a setting is missing."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

from epsilon_desk.accounting import Laplace, ParameterError, PureDP, gaussian
from epsilon_desk.accounting.groups import group_epsilon
from epsilon_desk.checks.claims.inputs import ClaimInputs
from epsilon_desk.checks.timeline.tally import together
from epsilon_desk.checks.training.inputs import LEAST_NOISE
from epsilon_desk.checks.training.run import Run
from epsilon_desk.foundation.figures import exact, round_down
from epsilon_desk.foundation.noise_kind import NoiseKind


@dataclass(frozen=True)
class Amount:
    """Unless it `is_tight`, the true figure may be far lower. Infinite if there is no guarantee."""

    value: float
    is_tight: bool


@dataclass(frozen=True)
class ClaimCost:
    epsilon: Amount
    rho: Amount

    def as_upper_bound(self) -> "ClaimCost":
        return ClaimCost(replace(self.epsilon, is_tight=False), replace(self.rho, is_tight=False))

    def of(self, measure: str) -> Amount:
        return self.rho if measure == "rho" else self.epsilon


def run_of(claim: ClaimInputs) -> Run | None:
    if not (claim.records and claim.batch_size and claim.steps and claim.noise_multiplier):
        return None
    phases = ((claim.noise_multiplier, claim.steps),)
    return Run(phases, claim.batch_size / claim.records, claim.records, None)


def sampled(
    claim: ClaimInputs, delta: float, *, records: int = 1, runs: int = 1
) -> ClaimCost | None:
    """Training on Poisson-sampled batches, for `records` together."""
    run = run_of(claim)
    return None if run is None else _sampled(run, delta, records, runs)


def shuffled(
    claim: ClaimInputs, delta: float, *, records: int = 1, runs: int = 1
) -> ClaimCost | None:
    """Each record is in one batch of each epoch, and the attacker is taken to know which."""
    if not (claim.epochs and claim.noise_multiplier):
        return None
    cost = _gaussians(claim.noise_multiplier, math.ceil(claim.epochs) * runs, records, delta)
    is_one_batch = claim.records and claim.batch_size == claim.records
    return cost if is_one_batch and records == runs == 1 else cost.as_upper_bound()


def released(claim: ClaimInputs, delta: float, *, records: int = 1) -> ClaimCost | None:
    if claim.releases and claim.is_pure and claim.epsilon_each:
        each = float(exact(claim.epsilon_each) * records)
        cost = _pure(each, claim.releases, delta, is_laplace=claim.noise == NoiseKind.LAPLACE)
    elif claim.releases and not claim.is_pure and claim.noise_multiplier:
        cost = _gaussians(claim.noise_multiplier, claim.releases, records, delta)
    else:
        return None
    return cost if records == 1 else cost.as_upper_bound()


def _gaussians(noise: float, count: int, records: int, delta: float) -> ClaimCost:
    """With no sampling, they are as one Gaussian with less noise."""
    as_one = noise / (records * math.sqrt(count) * (1 + 1e-14))
    epsilon = gaussian.epsilon_at(as_one, delta) if delta else math.inf
    rho = count * records**2 / (2 * exact(noise) ** 2)
    return ClaimCost(Amount(epsilon, True), Amount(float(rho), True))


# Moving the claim's slider changes none of these.
@lru_cache(maxsize=256)
def _sampled(run: Run, delta: float, records: int, runs: int) -> ClaimCost:
    # Sampling earns no credit in ρ, so this ρ is the run's own.
    unsampled = _gaussians(run.noises[0], run.steps * runs, records, delta)
    epsilon = unsampled.epsilon
    if delta and records == 1:
        value, is_tight = together(run, runs, 0, 0, delta)
        epsilon = Amount(float(value), is_tight)
    elif delta:
        as_group = group_epsilon(lambda at: float(together(run, runs, 0, 0, at)[0]), delta, records)
        if as_group == math.inf:
            as_group = _one_by_one(run, delta, records, runs)
        epsilon = Amount(min(as_group, epsilon.value), False)
    cost = ClaimCost(epsilon, unsampled.rho)
    return cost if records == runs == 1 else cost.as_upper_bound()


def _one_by_one(run: Run, delta: float, records: int, runs: int) -> float:
    """A step is the sum of m steps, one for each record, with an m-th of the variance each."""
    noise = round_down(run.noises[0] / math.sqrt(records))
    if noise < LEAST_NOISE:
        return math.inf
    return float(together(run.with_noise(noise), runs * records, 0, 0, delta)[0])


@lru_cache(maxsize=256)
def _pure(each: float, count: int, delta: float, *, is_laplace: bool) -> ClaimCost:
    try:
        bound = ((Laplace if is_laplace else PureDP)(each) * count).epsilon_bound(delta)
        epsilon = Amount(bound.value, bound.is_tight and is_laplace)
    except ParameterError:  # An ε so large that plain addition loses nothing.
        epsilon = Amount(float(exact(each) * count), False)
    return ClaimCost(epsilon, Amount(float(count * exact(each) ** 2 / 2), False))
