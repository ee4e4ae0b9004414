"""The sliders that a check's answer follows while they move."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from epsilon_desk.checks.check import Check
from epsilon_desk.checks.defenses.check import DEFENSES
from epsilon_desk.checks.frontier.check import FRONTIER
from epsilon_desk.checks.risk.check import RISK
from epsilon_desk.checks.scaling.check import SCALING
from epsilon_desk.checks.timeline.check import TIMELINE
from epsilon_desk.checks.timeline.inputs import ScheduledSpend
from epsilon_desk.checks.timeline.words import how_often
from epsilon_desk.foundation.fields import Number
from epsilon_desk.foundation.findings import Highlight
from epsilon_desk.foundation.settings import settings, title_of
from epsilon_desk.scenarios import own_work
from epsilon_desk.scenarios.scenario import Scenario

_MOST_SPENDS = 3

Position = Mapping[str, float]


def main_sliders(check: Check[Any], scenario: Scenario) -> list[str]:
    """Their paths, the most telling first. Most checks have none."""
    return _SLIDERS[check](scenario) if check in _SLIDERS else []


def slider_title(scenario: Scenario, path: str) -> str:
    if isinstance(spend := scenario.value_at(path.rpartition(".")[0]), ScheduledSpend):
        return f"{spend.name} ({how_often(spend)}), ε each"
    return title_of(scenario.field_at(path), scenario.unit_at(path))


def stops_at(scenario: Scenario, path: str) -> list[float]:
    field = scenario.field_at(path)
    assert isinstance(field, Number)
    return field.stops_with(scenario.value_at(path))


def moved(check: Check[Any], scenario: Scenario, position: Position) -> Scenario:
    """What letting go at `position` gives."""
    for path, value in position.items():
        if value != scenario.value_at(path):
            scenario = own_work.slid(scenario, path, value, check)
    return scenario


def what_is_fixed(check: Check[Any], scenario: Scenario, sliders: Sequence[str]) -> Scenario:
    """The same for any two scenarios that only these sliders set apart."""
    for path in sliders:
        field = scenario.field_at(path)
        assert isinstance(field, Number)
        scenario = own_work.slid(scenario, path, field.stops[0], check)
    return scenario


def fixed_settings(
    check: Check[Any], scenario: Scenario, sliders: Sequence[str]
) -> Iterator[Highlight]:
    """All else that the answer rests on."""
    paths = [path.partition(".") for path in sliders]
    for part, names in check.uses(scenario):
        moving = [rest for name, _, rest in paths if type(getattr(scenario, name)) is type(part)]
        yield from settings(part, *names, but=moving) if names else ()


def some_stops(scenario: Scenario, path: str, how_many: int) -> list[float]:
    """Her own value and both ends, and the others closer together near her value."""
    stops = stops_at(scenario, path)
    hers = stops.index(scenario.value_at(path))
    place = [math.copysign(abs(at - hers) ** 0.7, at - hers) for at in range(len(stops))]
    kept = {0, hers, len(stops) - 1}
    while len(kept) < min(how_many, len(stops)):
        room = [min(abs(each - place[at]) for at in kept) for each in place]
        kept.add(room.index(max(room)))
    return [stops[at] for at in sorted(kept)]


def _of_the_timeline(scenario: Scenario) -> list[str]:
    plan = scenario.timeline
    queries = ["queries_per_day", "epsilon_per_query"] if plan.queries_per_day else []
    spends = [f"scheduled.{index}.epsilon" for index in range(len(plan.scheduled))]
    return [f"timeline.{name}" for name in ("budget", *spends[:_MOST_SPENDS], *queries)]


def _of_the_risk(scenario: Scenario) -> list[str]:
    risk = scenario.risk
    subjects = {"training": "training.noise_multiplier", "typed": "risk.typed_epsilon"}
    guessing = ["risk.guessable"] if risk.attack == "reconstruction" else []
    judged = subjects.get(risk.subject, "guarantee.epsilon")
    return [judged, f"risk.{risk.accepted_field}", *guessing]


_SLIDERS: Mapping[Check[Any], Callable[[Scenario], list[str]]] = {
    SCALING: lambda scenario: [
        "scaling.people",
        "guarantee.epsilon",
        f"scaling.{scenario.scaling.acceptable_field}",
    ],
    FRONTIER: lambda _: ["frontier.required_accuracy", "guarantee.epsilon"],
    DEFENSES: lambda _: ["defenses.target"],
    TIMELINE: _of_the_timeline,
    RISK: _of_the_risk,
}
