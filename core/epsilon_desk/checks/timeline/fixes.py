"""What would make a plan last. A larger budget is never among them."""

import math
from collections.abc import Iterable, Iterator
from itertools import islice

from epsilon_desk.accounting.composition import METHODS
from epsilon_desk.checks.timeline.inputs import TimelineInputs, rule_name
from epsilon_desk.checks.timeline.model import TimelineResult, would_last
from epsilon_desk.foundation.figures import exact, round_down
from epsilon_desk.foundation.findings import Fix, offer
from epsilon_desk.foundation.wording import counted, number, queries, quoted, up

_MOST_OFFERED = 4


def fixes(result: TimelineResult) -> Iterator[Fix]:
    """There is always one, unless more than the budget has been spent already."""
    if result.chosen.reaches_horizon:
        return
    candidates = (
        *islice(_lasting(result, _other_methods(result)), 1),
        *islice(_lasting(result, _less_often(result)), 1),
        *_lasting(result, _fewer_queries(result)),
        *_lasting(result, _smaller_spends(result)),
        *_lasting(result, _shorter_plan(result)),
    )
    yield from candidates[:_MOST_OFFERED] or islice(_lasting(result, _stopping(result)), 1)


def _lasting(result: TimelineResult, candidates: Iterable[Fix]) -> Iterator[Fix]:
    """Beside a training run, a rounded figure is a total of its own, so each is checked."""
    for fix in candidates:
        if isinstance(fix.inputs, TimelineInputs) and would_last(result, fix.inputs):
            yield fix


def _other_methods(result: TimelineResult) -> Iterator[Fix]:
    for method in METHODS:
        if result.outlooks[method].reaches_horizon:
            yield from offer(f"Use {rule_name(method)}", result.inputs, method=method)


def _less_often(result: TimelineResult) -> Iterator[Fix]:
    if (run_out := result.chosen.run_out) and (refused := run_out.refused):
        for repeats in ("weekly", "monthly", "quarterly", "yearly"):
            label = f"Make {refused.name} {repeats}"
            yield from offer(label, result.inputs, **{refused.repeats_path: repeats})


def _fewer_queries(result: TimelineResult) -> Iterator[Fix]:
    inputs, outlook = result.inputs, result.chosen
    per_day, at_best = (
        each.queries_per_day_that_last for each in (outlook, result.outlooks["optimal"])
    )
    if at_best and not per_day:
        label = f"Allow {queries(at_best)} a day, under optimal composition"
        yield from offer(label, inputs, queries_per_day=at_best, method="optimal")
    elif per_day is not None and inputs.queries_per_day:
        label = f"Allow {queries(per_day)} a day" if per_day else "Allow no queries"
        yield from offer(label, inputs, queries_per_day=per_day)
    if outlook.epsilon_per_query_that_lasts is not None:
        each = round_down(outlook.epsilon_per_query_that_lasts)
        label = f"Use ε = {number(each)} per query (a count is then off by {up(1 / exact(each))})"
        yield from offer(label, inputs, epsilon_per_query=each)


def _smaller_spends(result: TimelineResult) -> Iterator[Fix]:
    """Every scheduled spend, cut by the same share."""
    inputs = result.inputs
    scheduled = result.schedule.epsilon_before(inputs.horizon) - exact(inputs.epsilon_already_spent)
    room = exact(inputs.budget) - (result.chosen.epsilon_at_horizon - scheduled)
    if not 0 < room < scheduled:
        return
    share = exact(round_down(room / scheduled, 2))
    if len(inputs.scheduled) == 1:
        (spend,) = inputs.scheduled
        epsilon = round_down(exact(spend.epsilon) * room / scheduled, 3)
        label = f"Spend ε = {number(epsilon)} on {quoted(spend.name, 30)}"
        yield from offer(label, inputs, **{"scheduled.0.epsilon": epsilon})
        return
    changes = {
        f"scheduled.{index}.epsilon": round_down(exact(spend.epsilon) * share)
        for index, spend in enumerate(inputs.scheduled)
    }
    label = f"Cut each scheduled spend to {number(float(100 * share))}%"
    yield from offer(label, inputs, **changes)


def _shorter_plan(result: TimelineResult) -> Iterator[Fix]:
    if (run_out := result.chosen.run_out) and result.chosen.lasts_months:
        days = math.floor(run_out.days)
        yield from offer(f"Plan for {counted(days, 'day')}", result.inputs, horizon=days)


def _stopping(result: TimelineResult) -> Iterator[Fix]:
    """When no single change is enough: the least that has to go."""
    inputs, per_day = result.inputs, {"queries_per_day": 0}
    no_training, no_spends = {"training_repeats": "never"}, {"scheduled": ()}
    for label, changes in (
        ("Drop the training runs", no_training),
        ("Drop the scheduled spends", no_spends),
        ("Drop the queries and training runs", per_day | no_training),
        ("Drop the queries and scheduled spends", per_day | no_spends),
        ("Spend nothing more", per_day | no_training | no_spends),
    ):
        yield from offer(label, inputs, **changes)
