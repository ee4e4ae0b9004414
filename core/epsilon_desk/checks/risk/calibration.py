"""From the risk that is accepted, back to the ε or the noise that keeps within it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from epsilon_desk.accounting.at_most import Bound
from epsilon_desk.accounting.search import last_within
from epsilon_desk.checks.risk.case import Attack, Case
from epsilon_desk.checks.risk.inputs import HIGHEST_EPSILON, LOWEST_EPSILON, KnownNoise
from epsilon_desk.checks.risk.protection import Contribution, Protection
from epsilon_desk.checks.scaling import model as wall
from epsilon_desk.checks.training.inputs import LEAST_NOISE, MOST_NOISE
from epsilon_desk.checks.training.run import Run
from epsilon_desk.foundation.figures import exact, round_down, round_up


@dataclass(frozen=True)
class Window:
    """The scenario's ε, for the scaling wall's figure: from accurate enough to private enough.

    Where the ends have crossed, the last three say what would bring them together, if anything.
    """

    lowest: float
    highest: float | None
    people_needed: int | None = None
    error_to_accept: float | None = None
    risk_to_accept: Fraction | None = None

    @property
    def is_open(self) -> bool:
        return self.highest is not None and self.lowest <= self.highest


def window_of(case: Case) -> Window:
    if not case.is_scenarios_own:
        case = case.with_part(case.inputs.model_copy(update={"subject": "scenario"}))
    needed = wall.assess(case.scaling, case.guarantee).smallest_epsilon
    window = Window(max(round_up(needed), LOWEST_EPSILON), highest_epsilon(case))
    if window.is_open:
        return window

    def at(epsilon: float) -> Case:
        return case.with_part(case.guarantee.model_copy(update={"epsilon": epsilon}))

    if window.lowest <= HIGHEST_EPSILON:
        window = replace(window, risk_to_accept=at(window.lowest).success)
    if window.highest is None:
        return window
    private = wall.assess(case.scaling, at(window.highest).guarantee)
    error = round_up(private.current.judged)
    return replace(window, people_needed=private.smallest_group, error_to_accept=error)


def highest_epsilon(case: Case) -> float | None:
    """Of one release, with the case's noise and δ. None if no ε on offer is low enough."""
    if not case.contribution:
        return None
    return _highest_epsilon(
        case.noise, case.delta, case.contribution, case.attack, case.inputs.accepted
    )


def with_noise_needed(case: Case) -> Run | None:
    """The training run with the least noise that keeps within the risk."""
    if not case.contribution:
        return None
    # The answer does not depend on the present noise, so its slider need not search again.
    run = Run.of(case.training)
    shape = run.with_noise(1) if len(run.phases) == 1 else run
    found = _with_noise_needed(
        shape, case.delta, case.contribution, case.attack, case.inputs.accepted
    )
    return run.unless_less_noisy(found) if case.is_accepted else found


def is_tight(case: Case, needed: Run | None) -> bool:
    """False if the risk, or the noise that is `needed`, rests on a looser bound."""
    is_a_run = case.inputs.subject == "training"
    if is_a_run and not Run.of(case.training).epsilon_bound(case.delta).is_tight:
        return False
    judged = [case.person]
    if needed and case.contribution:
        judged.append(Protection.in_a_search(needed, case.delta, case.contribution))
    return all(case.attack.bound(each).is_tight for each in judged)


@lru_cache(maxsize=256)
def _highest_epsilon(
    noise: KnownNoise, delta: float, contribution: Contribution, attack: Attack, accepted: float
) -> float | None:
    return _last_accepted(
        lambda epsilon: Protection.by(noise, epsilon, delta).over(contribution),
        attack,
        accepted,
        span=(LOWEST_EPSILON, HIGHEST_EPSILON),
        snap=round_down,
    )


@lru_cache(maxsize=256)
def _with_noise_needed(
    run: Run, delta: float, contribution: Contribution, attack: Attack, accepted: float
) -> Run | None:
    found = _last_accepted(
        lambda noise: Protection.in_a_search(run.with_noise(noise), delta, contribution),
        attack,
        accepted,
        span=(MOST_NOISE, LEAST_NOISE),
        snap=round_up,
    )
    return None if found is None else run.with_noise(found)


def _last_accepted(
    protection_at: Callable[[float], Protection],
    attack: Attack,
    accepted: float,
    *,
    span: tuple[float, float],
    snap: Callable[[float], float],
) -> float | None:
    """The setting furthest along `span`, which starts at its private end, that is accepted."""
    baseline = exact(attack.baseline)
    allowed = exact(accepted) - baseline
    if allowed <= 0:
        return None

    def gain(setting: float) -> Bound[float]:
        """Over guessing, since that is what grows in step with ε."""
        protection = protection_at(setting).for_a_search()
        if protection.is_void and not protection.is_tight:
            return Bound(math.inf)
        gained = max(float((attack.success(protection) - baseline) / allowed), 0)
        return Bound(gained, attack.bound(protection).is_tight)

    return last_within(gain, 1, start=1, cheapest=span[0], dearest=span[1], snap=snap)
