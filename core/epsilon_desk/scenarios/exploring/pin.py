"""How the present position differs from a pinned one."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from epsilon_desk.checks.check import Check, Outcome
from epsilon_desk.checks.defenses.check import DEFENSES
from epsilon_desk.checks.risk.check import RISK
from epsilon_desk.foundation.fields import Rows
from epsilon_desk.foundation.inputs import Inputs, row_key
from epsilon_desk.foundation.settings import setting
from epsilon_desk.foundation.wording import counted, listed
from epsilon_desk.scenarios.exploring.protection import times_right
from epsilon_desk.scenarios.scenario import UNNAMED, Scenario

_MOST_NAMED = 3
_LONGEST_NAME = 70


class SliderChange(NamedTuple):
    label: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.label} from {self.before} to {self.after}"


def difference(pinned: Outcome[Any], now: Outcome[Any]) -> str:
    if not (changes := _changes(now.check, pinned.scenario, now.scenario)):
        return "Pinned. Now move a slider to see the difference."
    named = [str(each) for each in changes[:_MOST_NAMED]]
    if others := changes[_MOST_NAMED:]:
        named.append(counted(len(others), "other value"))
    was, found = pinned.key_figures.found, now.key_figures.found
    effects = [f"{found.label}: {_against(found.value, was.value)}."]
    if now.check not in (RISK, DEFENSES):  # The one says it already, and the other has no ε.
        right = _against(times_right(now), times_right(pinned))
        effects.append(f"An attacker's right answers in 100, at worst: {right}.")
    return " ".join([f"Since the pin you changed {listed(named)}.", *effects])


def to_compare(check: Check[Any], pinned: Scenario, now: Scenario) -> tuple[Scenario, ...]:
    """Both positions, each named after the first value in which they differ."""
    start = "" if now.name == UNNAMED else f"{now.name[: _LONGEST_NAME // 2]}, "
    if not (changes := _changes(check, pinned, now)):
        return (pinned.edited({"name": f"{start}Pinned"}),)
    label, *values = changes[0]
    return tuple(
        scenario.edited({"name": f"{start}{label}: {value}"[:_LONGEST_NAME]})
        for scenario, value in zip((pinned, now), values, strict=True)
    )


def _against(now: str, was: str) -> str:
    return f"still {now}" if now == was else f"{now}, where it was {was}"


def _changes(check: Check[Any], before: Inputs, after: Inputs) -> list[SliderChange]:
    was, now = (dict(_values(check, each)) for each in (before, after))
    return [
        SliderChange(label, was.get(label, "none"), now.get(label, "none"))
        for label in now | was
        if was.get(label) != now.get(label)
        # A row that came or went shows in its table's own line.
        and (label in was.keys() & now.keys() or ": " not in label)
    ]


def _values(check: Check[Any], scenario: Inputs) -> Iterator[tuple[str, str]]:
    scenario = scenario.with_part(scenario.part(check.inputs_type).without_made_up_rows())
    for part, names in check.uses(scenario):
        yield from _labelled(part, names)


def _labelled(part: Inputs, names: Iterable[str], start: str = "") -> Iterator[tuple[str, str]]:
    for name in names:
        shown = setting(part, name)
        if start and name == "on":  # A layer's switch goes by the layer's name.
            yield start.removesuffix(": "), "on" if getattr(part, name) else "off"
        else:
            yield start + shown.label, shown.value
        if isinstance(table := part.fields()[name], Rows):
            for row in getattr(part, name):
                yield from _labelled(row, row.fields(), f"{row_key(table, row)}: ")
