"""The budget timeline in words."""

import math
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta

from epsilon_desk.checks.timeline.fixes import fixes
from epsilon_desk.checks.timeline.inputs import rule_name
from epsilon_desk.checks.timeline.model import (
    Outlook,
    RunOut,
    TimelineResult,
    total_in_a_ledger,
)
from epsilon_desk.checks.timeline.schedule import YEARS_SEARCHED
from epsilon_desk.checks.training.explanation import SAMPLING, delta_caution, household_caution
from epsilon_desk.foundation.figures import Figure, allowance, cost, exact
from epsilon_desk.foundation.findings import Findings, Highlight, Status, Verdict
from epsilon_desk.foundation.guarantee import is_too_large, tempered, weakness_caution
from epsilon_desk.foundation.lazy import LazyTuple
from epsilon_desk.foundation.wording import (
    calendar_day,
    counted,
    down,
    duration,
    listed,
    number,
    queries,
    quoted,
    time_unit,
    up,
)
from epsilon_desk.published import papers

_MOST_NAMED = 3
_RULES = {
    "basic": "Addition multiplies ε per query by the number of queries, k.",
    "advanced": "Advanced composition gives ε√(2k ln(1/δ)) + kε(e^ε − 1), or the sum if smaller.",
    "optimal": "Optimal composition gives the least total that holds for any k such queries.",
}
_ASSUMPTIONS = (
    "Every query concerns the same people, has the same ε and has no δ of its own.",
    "Queries arrive evenly. A scheduled spend is made as its day begins, and goes on repeating.",
    "Advanced and optimal composition need the ε per query to be fixed before the first query.",
    "Once the budget has run out, the service refuses every further query and spend.",
    "A new budget does not restore privacy. For the same people, budgets add up.",
)
_TRAINING_ASSUMPTIONS = (
    "Every training run follows the same plan, on one record each from the same people.",
    SAMPLING,
)


def explain(result: TimelineResult) -> Findings:
    trains = result.inputs.training_repeats != "never"
    records = result.tallies["optimal"].run.records
    sources = (papers.ADVANCED_COMPOSITION, papers.OPTIMAL_COMPOSITION)
    return Findings(
        verdict=tempered(
            _with_what_is_scheduled(_verdict(result), result),
            result.inputs.budget,
            has_large_delta=trains and is_too_large(result.guarantee.delta, records),
        ),
        highlights=tuple(_highlights(result)),
        fixes=LazyTuple(fixes, result),
        cautions=tuple(_cautions(result)),
        steps=LazyTuple(_steps, result),
        assumptions=_ASSUMPTIONS + (_TRAINING_ASSUMPTIONS if trains else ()),
        sources=sources + ((papers.LOSS_DISTRIBUTIONS,) if trains else ()),
        figures=LazyTuple(_figures, result),
    )


def lifespan(outlook: Outlook) -> str:
    if outlook.run_out is None:
        return f"over {YEARS_SEARCHED} years"
    return duration(outlook.run_out.days) if outlook.run_out.days else "no time"


def about_training(result: TimelineResult) -> str:
    inputs, tight = result.inputs, result.tallies["optimal"]
    one = f"One training run costs ε = {up(tight.run_epsilon)}."
    if not (runs := result.schedule.runs_before(inputs.horizon)):
        return f"{one} None falls within the {counted(inputs.horizon, 'day')} you plan for."
    totals = {method: up(each.epsilon_at_horizon) for method, each in result.outlooks.items()}
    return (
        f"{one} With {counted(runs, 'run')} and everything else in "
        f"{counted(inputs.horizon, 'day')}, the total would be {totals['basic']} under "
        f"addition, which adds each run's ε and δ, and {totals['optimal']} under optimal "
        "composition, which takes the runs and the queries together at a single δ."
    )


def _date_of(result: TimelineResult, run_out: RunOut | None) -> date | None:
    start = result.inputs.starts_on
    return start + timedelta(math.floor(run_out.days)) if start and run_out else None


def _verdict(result: TimelineResult) -> Verdict:
    inputs, outlook, run_out = result.inputs, result.chosen, result.chosen.run_out
    budget, horizon = f"budget of ε = {number(inputs.budget)}", counted(inputs.horizon, "day")
    if inputs.epsilon_already_spent > inputs.budget:
        spent = number(inputs.epsilon_already_spent)
        sentence = f"ε = {spent} has been spent from a {budget}. Nothing can undo that, so stop."
        return Verdict(Status.FAIL, "Already over budget", sentence)

    when = f"after {lifespan(outlook)}" if not run_out or run_out.days else "at once"
    if day := _date_of(result, run_out):
        when += f", on {calendar_day(day)}"
    if run_out is None or outlook.reaches_horizon:
        spent = up(outlook.epsilon_at_horizon, inputs.budget)
        end = f"runs out {when}" if run_out else f"lasts {lifespan(outlook)}"
        sentence = f"After the {horizon} you plan for, {spent} of the {budget} is spent; it {end}."
        return Verdict(Status.PASS, "Long enough", sentence)

    if refused := run_out.refused:
        cause = f"when “{refused.name}” number {refused.ordinal} does not fit"
    else:
        cause = f"with {queries(run_out.queries)} answered; the rest must be refused"
    sentence = f"The {budget} runs out {when}, {cause}. You need {horizon}."
    if outlook.lasts_months:
        return Verdict(Status.MARGINAL, "Not long enough", sentence)
    label = f"Runs out in {time_unit(run_out.days)[0]}s" if run_out.days else "Runs out at once"
    return Verdict(Status.FAIL, label, sentence)


def _with_what_is_scheduled(verdict: Verdict, result: TimelineResult) -> Verdict:
    """So that she sees how her words were read, and misses nothing that is set in a fold."""
    inputs, counts = result.inputs, []
    if (repeats := inputs.training_repeats) != "never":
        counts.append("one training run" if repeats == "once" else f"a {repeats} training run")
    made = [pair for pair in result.schedule.times_before(inputs.horizon) if pair[1]]
    if len(made) > _MOST_NAMED:
        counts.append(counted(sum(times for _, times in made), "scheduled spend"))
    else:
        counts += [f"{number(times)} × {quoted(spend.name)}" for spend, times in made]
    return replace(
        verdict, sentence=verdict.sentence + (f" This counts {listed(counts)}." if counts else "")
    )


def _highlights(result: TimelineResult) -> Iterator[Highlight]:
    inputs, outlook = result.inputs, result.chosen
    to_last = f"to last {counted(inputs.horizon, 'day')}"
    per_day, per_query = outlook.queries_per_day_that_last, outlook.epsilon_per_query_that_lasts
    note = "as long as you need" if outlook.reaches_horizon else "short of what you need"
    yield Highlight("Lasts", lifespan(outlook).capitalize(), note)
    if inputs.queries_per_day:
        yield Highlight("Queries that fit", number(outlook.queries_that_fit), "before it runs out")
        yield Highlight("Most queries a day", number(per_day or 0), to_last)
    else:
        total = f"ε = {up(outlook.epsilon_at_horizon, inputs.budget)}"
        yield Highlight("The whole plan", total, f"over {counted(inputs.horizon, 'day')}")
    if per_query is not None:
        yield Highlight("Largest ε per query", down(per_query), to_last)
    yield Highlight(
        "Lifetime total",
        f"ε = {up(result.lifetime_epsilon)}",
        f"assuming {counted(inputs.budgets_in_a_lifetime, 'such budget')}",
    )


def _cautions(result: TimelineResult) -> Iterator[str]:
    yield from weakness_caution(result.inputs.budget)
    if (delta := result.chosen.delta_of_budget) > exact(result.guarantee.delta):
        yield (
            f"δ adds up too: over this budget it comes to {up(delta)}, "
            f"above the scenario's {number(result.guarantee.delta)}."
        )
    if result.inputs.training_repeats != "never":
        yield from household_caution(result.guarantee)
        yield from delta_caution(result.tallies["optimal"].run, result.guarantee)
    if not result.chosen.is_tight:
        yield "So many steps or queries call for a looser rule. The true total may be lower."
    if result.chosen.reaches_horizon:
        yield from _ledger_caution(result)


def _ledger_caution(result: TimelineResult) -> Iterator[str]:
    if (total := total_in_a_ledger(result)) > exact(result.inputs.budget):
        trains = result.schedule.runs_before(result.inputs.horizon) > 0
        about_runs = " and gives each run a smaller δ" if trains else ""
        yield (
            "A ledger that uses addition would refuse part of this plan. It adds spends one by "
            f"one{about_runs}, which comes to ε = {up(total)}."
        )


def _steps(result: TimelineResult) -> Iterator[str]:
    inputs, outlook = result.inputs, result.chosen
    horizon = counted(inputs.horizon, "day")
    others = "".join(
        f" “{spend.name}” adds {times} × {number(spend.epsilon)} within {horizon}."
        for spend, times in result.schedule.times_before(inputs.horizon)
    )
    yield (
        f"The budget is ε = {number(inputs.budget)}, of which "
        f"{number(inputs.epsilon_already_spent)} is already spent.{others}"
    )
    if inputs.training_repeats != "never":
        yield about_training(result)
    for method, each in result.outlooks.items() if inputs.has_a_choice_of_method else ():
        yield (
            f"{_RULES[method]} What is left has room for {queries(each.room_for_queries)} at "
            f"ε = {number(inputs.epsilon_per_query)}. Taking everything in the order that it "
            f"falls due, the budget lasts {lifespan(each)}."
        )
    yield (
        f"If nothing were refused, {horizon} would cost ε = {up(outlook.epsilon_at_horizon)} and "
        f"δ = {up(outlook.delta_at_horizon)} under {rule_name(inputs.method)}."
    )
    yield (
        f"Spending {counted(inputs.budgets_in_a_lifetime, 'such budget')} on the same people "
        f"comes to ε = {up(result.lifetime_epsilon)} and δ = {up(result.lifetime_delta)}."
    )


def _figures(result: TimelineResult) -> Iterator[Figure]:
    yield from result.inputs.figures()
    runs = result.schedule.runs_before(result.inputs.horizon)
    yield Figure("training runs by the horizon", runs, "runs")
    yield cost("epsilon of one training run", result.tallies["basic"].run_epsilon if runs else None)
    yield Figure("status", result.chosen.status)
    yield Figure("reaches the horizon", "yes" if result.chosen.reaches_horizon else "no")
    yield Figure("runs out on", _date_of(result, result.chosen.run_out))
    for method, each in result.outlooks.items():
        per_day, per_query = each.queries_per_day_that_last, each.epsilon_per_query_that_lasts
        yield Figure(f"queries that fit ({method})", each.queries_that_fit, "queries")
        yield allowance(f"lasts ({method})", each.run_out.days if each.run_out else None, "days")
        yield Figure(f"room for queries ({method})", each.room_for_queries, "queries")
        yield Figure(f"queries per day that last ({method})", per_day, "queries/day")
        yield allowance(f"epsilon per query that lasts ({method})", per_query)
        yield cost(f"epsilon at the horizon ({method})", each.epsilon_at_horizon)
        yield cost(f"delta at the horizon ({method})", each.delta_at_horizon)
    yield cost("lifetime epsilon", result.lifetime_epsilon)
    yield cost("lifetime delta", result.lifetime_delta)
