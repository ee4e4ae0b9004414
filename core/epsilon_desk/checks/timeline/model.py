"""When a budget runs out. Total ε = already spent + scheduled spends + the tally."""

import math
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from epsilon_desk.accounting.composition import METHODS, Composition, Method
from epsilon_desk.checks.timeline.inputs import ScheduledSpend, TimelineInputs
from epsilon_desk.checks.timeline.schedule import DAYS_SEARCHED, Schedule
from epsilon_desk.checks.timeline.tally import SpendTally
from epsilon_desk.checks.training.inputs import TrainingInputs
from epsilon_desk.checks.training.run import Run
from epsilon_desk.foundation.figures import exact, round_up
from epsilon_desk.foundation.guarantee import USUAL_SHARE_OF_DELTA, Guarantee
from epsilon_desk.foundation.lazy import LazyMapping

DAYS_IN_A_MONTH = 30
_USUAL_TRAINING = TrainingInputs()


@dataclass(frozen=True)
class Refusal:
    """The spend or training run that does not fit: the `ordinal`-th of its series."""

    name: str
    ordinal: int
    # Where the timeline's inputs say how often it repeats.
    repeats_path: str


@dataclass(frozen=True)
class RunOut:
    """The moment of the first refusal, and the totals just before it."""

    days: Fraction
    queries: int
    epsilon: Fraction
    runs: int
    # None if it is a query that is refused.
    refused: Refusal | None = None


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
    # False if the total at the horizon or at the run-out rests on a looser bound.
    is_tight: bool

    @property
    def lasts_months(self) -> bool:
        return self.run_out is None or self.run_out.days >= DAYS_IN_A_MONTH

    @property
    def status(self) -> str:
        """For the CSV. A plan that falls short is never sustainable, however long it lasts."""
        if self.run_out is None or (self.lasts_months and self.reaches_horizon):
            return "sustainable"
        return "hours" if self.run_out.days < 1 else "days"


@dataclass(frozen=True)
class TimelineResult:
    inputs: TimelineInputs
    guarantee: Guarantee
    schedule: Schedule
    tallies: Mapping[Method, SpendTally]
    outlooks: Mapping[Method, Outlook]

    @property
    def chosen(self) -> Outlook:
        return self.outlooks[self.inputs.method]

    @property
    def spent_at_most(self) -> Fraction:
        """By the horizon, given that whatever does not fit is refused."""
        allowed = min(exact(self.inputs.budget), self.chosen.epsilon_at_horizon)
        return max(allowed, exact(self.inputs.epsilon_already_spent))

    @property
    def lifetime_epsilon(self) -> Fraction:
        """Renewing a budget restores nobody's privacy: for the same people, budgets add up."""
        inputs = self.inputs
        this_budget = max(exact(inputs.budget), exact(inputs.epsilon_already_spent))
        return this_budget + exact(inputs.budget) * (inputs.budgets_in_a_lifetime - 1)

    @property
    def lifetime_delta(self) -> Fraction:
        return min(Fraction(1), self.chosen.delta_of_budget * self.inputs.budgets_in_a_lifetime)


def assess(
    inputs: TimelineInputs, guarantee: Guarantee, training: TrainingInputs = _USUAL_TRAINING
) -> TimelineResult:
    schedule, run = Schedule(inputs), Run.of(training)
    tallies = {method: SpendTally(Composition(method, guarantee.delta), run) for method in METHODS}
    outlooks = LazyMapping(METHODS, lambda method: _outlook(inputs, schedule, tallies[method]))
    return TimelineResult(inputs, guarantee, schedule, tallies, outlooks)


def total_in_a_ledger(result: TimelineResult) -> Fraction:
    """The plan by plain addition, with each training run at the δ that a ledger gives it."""
    inputs, schedule = result.inputs, result.schedule
    queries = inputs.queries_per_day * inputs.horizon
    total = schedule.epsilon_before(inputs.horizon) + queries * exact(inputs.epsilon_per_query)
    if runs := schedule.runs_before(inputs.horizon):
        delta = float(exact(result.guarantee.delta) * USUAL_SHARE_OF_DELTA)
        total += runs * exact(round_up(result.tallies["basic"].run.epsilon_at(delta)))
    return total


def would_last(result: TimelineResult, plan: TimelineInputs) -> bool:
    """Whether another plan, with the same training run, reaches its horizon."""
    return _fits_before(plan.horizon, plan, Schedule(plan), result.tallies[plan.method])


def _fits_before(day: int, inputs: TimelineInputs, schedule: Schedule, tally: SpendTally) -> bool:
    left = exact(inputs.budget) - schedule.epsilon_before(day)
    queries = inputs.queries_per_day * day
    return tally.fits(schedule.runs_before(day), queries, inputs.epsilon_per_query, left)


def _outlook(inputs: TimelineInputs, schedule: Schedule, tally: SpendTally) -> Outlook:
    each, horizon = inputs.epsilon_per_query, inputs.horizon
    planned, runs = inputs.queries_per_day * horizon, schedule.runs_before(horizon)
    other_spends = schedule.epsilon_before(horizon)
    left = exact(inputs.budget) - other_spends
    run_out = _run_out(inputs, schedule, tally)
    fit_by_horizon = tally.most_queries(runs, each, left)
    last_day = max(horizon, math.floor(run_out.days) + 1) if run_out else DAYS_SEARCHED

    def delta_before(day: int) -> Fraction:
        shared = tally.delta(schedule.runs_before(day), planned)
        return min(Fraction(1), schedule.delta_before(day) + shared)

    totals = [(runs, planned), *([(run_out.runs, run_out.queries)] if run_out else [])]
    return Outlook(
        run_out,
        queries_that_fit=run_out.queries if run_out and planned else fit_by_horizon,
        reaches_horizon=run_out is None or run_out.days >= horizon,
        epsilon_at_horizon=other_spends + tally.total(runs, planned, each),
        delta_at_horizon=delta_before(horizon),
        delta_of_budget=delta_before(last_day),
        room_for_queries=fit_by_horizon,
        queries_per_day_that_last=(
            fit_by_horizon // horizon if tally.fits(runs, 0, each, left) else None
        ),
        epsilon_per_query_that_lasts=tally.largest_epsilon(runs, planned, left)
        if planned
        else None,
        is_tight=all(tally.is_tight(*counts, each) for counts in totals),
    )


def _first_day_overspent(
    inputs: TimelineInputs, schedule: Schedule, tally: SpendTally
) -> int | None:
    """The horizon is tried first, so that a total's round-off cannot put the day on its wrong side.

    Later days are reached by doubling, since long totals are the slow ones to work out.
    """

    def is_overspent(day: int) -> bool:
        return not _fits_before(day + 1, inputs, schedule, tally)

    first, last = 0, inputs.horizon - 1
    while not is_overspent(last):
        if last == DAYS_SEARCHED - 1:
            return None
        first, last = last + 1, min(2 * last + 1, DAYS_SEARCHED - 1)
    return bisect_left(range(last), True, first, key=is_overspent)


def _run_out(inputs: TimelineInputs, schedule: Schedule, tally: SpendTally) -> RunOut | None:
    budget, each, rate = exact(inputs.budget), inputs.epsilon_per_query, inputs.queries_per_day
    if (day := _first_day_overspent(inputs, schedule, tally)) is None:
        return None
    asked, spent, runs = rate * day, schedule.epsilon_before(day), schedule.runs_before(day)

    def ending(queries: int, refused: Refusal | None = None) -> RunOut:
        days = Fraction(queries, rate) if rate else Fraction(day)
        return RunOut(days, queries, spent + tally.total(runs, queries, each), runs, refused)

    def how_many_fit(spend: ScheduledSpend) -> int:
        def is_too_many(count: int) -> bool:
            return not tally.fits(runs, asked, each, budget - spent - count * exact(spend.epsilon))

        return bisect_left(range(1, spend.how_many + 1), True, key=is_too_many)

    for spend, earlier in schedule.due_on(day):
        made = how_many_fit(spend)
        spent += made * exact(spend.epsilon)
        if made < spend.how_many:
            path = f"scheduled.{inputs.scheduled.index(spend)}.repeats"
            return ending(asked, Refusal(spend.name, earlier + made + 1, path))
    if schedule.runs_before(day + 1) > runs:
        if not tally.fits(runs + 1, asked, each, budget - spent):
            return ending(asked, Refusal("Training run", runs + 1, "training_repeats"))
        runs += 1
    answered = min(tally.most_queries(runs, each, budget - spent), asked + rate - 1)
    return ending(max(asked, answered))
