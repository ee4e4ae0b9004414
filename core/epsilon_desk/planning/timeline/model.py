"""When a budget runs out. Total ε = already spent + scheduled spends + the queries, composed."""

import math
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from epsilon_desk.accounting.composition import METHODS, Composition, Method
from epsilon_desk.figures import exact
from epsilon_desk.guarantee import Guarantee
from epsilon_desk.planning.timeline.inputs import ScheduledSpend, TimelineInputs
from epsilon_desk.planning.timeline.schedule import DAYS_SEARCHED, Schedule

SUSTAINABLE_DAYS = 30


@dataclass(frozen=True)
class RunOut:
    """The moment of the first refusal, and the total ε just before it."""

    days: Fraction
    queries: int
    epsilon: Fraction
    # The scheduled spend that is refused and its number in its series; None if a query is.
    refused: tuple[ScheduledSpend, int] | None = None


@dataclass(frozen=True)
class Outlook:
    """The plan under one composition method. No `run_out` means none within the years searched."""

    run_out: RunOut | None
    # Those answered before the run-out. `room_for_queries` first sets aside the horizon's spends.
    queries_that_fit: int
    reaches_horizon: bool
    epsilon_at_horizon: Fraction
    delta_at_horizon: Fraction
    # Up to the horizon or the run-out, whichever is later: the δ that goes with the whole ε.
    delta_of_budget: Fraction
    room_for_queries: int
    # None where the other spends leave nothing for queries, or there are no queries to size.
    queries_per_day_that_last: int | None
    epsilon_per_query_that_lasts: Fraction | None

    @property
    def status(self) -> str:
        if self.run_out is None or self.run_out.days >= SUSTAINABLE_DAYS:
            return "sustainable"
        return "hours" if self.run_out.days < 1 else "days"


@dataclass(frozen=True)
class TimelineResult:
    inputs: TimelineInputs
    guarantee: Guarantee
    schedule: Schedule
    outlooks: Mapping[Method, Outlook]

    @property
    def chosen(self) -> Outlook:
        return self.outlooks[self.inputs.method]

    @property
    def lifetime_epsilon(self) -> Fraction:
        """Renewing a budget restores nobody's privacy: for the same people, budgets add up."""
        inputs = self.inputs
        this_budget = max(exact(inputs.budget), exact(inputs.epsilon_already_spent))
        return this_budget + exact(inputs.budget) * (inputs.budgets_in_a_lifetime - 1)

    @property
    def lifetime_delta(self) -> Fraction:
        return min(Fraction(1), self.chosen.delta_of_budget * self.inputs.budgets_in_a_lifetime)


def assess(inputs: TimelineInputs, guarantee: Guarantee) -> TimelineResult:
    schedule = Schedule(inputs)
    outlooks = {
        method: _outlook(inputs, schedule, Composition(method, guarantee.delta))
        for method in METHODS
    }
    return TimelineResult(inputs, guarantee, schedule, outlooks)


def less_often(result: TimelineResult) -> tuple[ScheduledSpend, TimelineInputs] | None:
    """The refused spend, made just rare enough for the plan to last, and that plan."""
    inputs, run_out = result.inputs, result.chosen.run_out
    if not run_out or not run_out.refused:
        return None
    index = inputs.scheduled.index(run_out.refused[0])
    rule = Composition(inputs.method, result.guarantee.delta)
    for repeats in ("monthly", "quarterly", "yearly"):
        plan = inputs.edited({f"scheduled.{index}.repeats": repeats})
        left = exact(plan.budget) - Schedule(plan).epsilon_before(plan.horizon)
        if rule.fits(plan.queries_per_day * plan.horizon, plan.epsilon_per_query, left):
            return plan.scheduled[index], plan
    return None


def _outlook(inputs: TimelineInputs, schedule: Schedule, rule: Composition) -> Outlook:
    each, horizon = inputs.epsilon_per_query, inputs.horizon
    planned = inputs.queries_per_day * horizon
    other_spends = schedule.epsilon_before(horizon)
    left = exact(inputs.budget) - other_spends
    run_out = _run_out(inputs, schedule, rule)
    fit_by_horizon = rule.most_queries(each, left)
    queries_delta = exact(rule.delta) if planned and rule.method != "basic" else 0
    last_day = max(horizon, math.floor(run_out.days) + 1) if run_out else DAYS_SEARCHED
    return Outlook(
        run_out,
        queries_that_fit=run_out.queries if run_out and planned else fit_by_horizon,
        reaches_horizon=run_out is None or run_out.days >= horizon,
        epsilon_at_horizon=other_spends + rule.total(planned, each),
        delta_at_horizon=min(Fraction(1), schedule.delta_before(horizon) + queries_delta),
        delta_of_budget=min(Fraction(1), schedule.delta_before(last_day) + queries_delta),
        room_for_queries=fit_by_horizon,
        queries_per_day_that_last=fit_by_horizon // horizon if left >= 0 else None,
        epsilon_per_query_that_lasts=(
            rule.largest_epsilon(planned, left) if planned and left > 0 else None
        ),
    )


def _run_out(inputs: TimelineInputs, schedule: Schedule, rule: Composition) -> RunOut | None:
    budget, each, rate = exact(inputs.budget), inputs.epsilon_per_query, inputs.queries_per_day

    def overspent_by_end_of(day: int) -> bool:
        return not rule.fits(rate * (day + 1), each, budget - schedule.epsilon_before(day + 1))

    day = bisect_left(range(DAYS_SEARCHED), True, key=overspent_by_end_of)
    if day == DAYS_SEARCHED:
        return None

    asked, spent = rate * day, schedule.epsilon_before(day)
    for spend, ordinal in schedule.due_on(day):
        if not rule.fits(asked, each, budget - spent - exact(spend.epsilon)):
            return RunOut(Fraction(day), asked, spent + rule.total(asked, each), (spend, ordinal))
        spent += exact(spend.epsilon)
    answered = rule.most_queries(each, budget - spent)
    days = Fraction(answered, rate) if rate else Fraction(day)
    return RunOut(days, answered, spent + rule.total(answered, each))
