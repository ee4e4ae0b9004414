"""What a scenario's ε is a promise about. Two can be ranked only if these are the same."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any

from epsilon_desk.checks.check import Check
from epsilon_desk.checks.risk.check import RISK
from epsilon_desk.checks.timeline.check import TIMELINE
from epsilon_desk.checks.timeline.model import TimelineResult
from epsilon_desk.foundation.figures import exact
from epsilon_desk.foundation.wording import counted, number, up
from epsilon_desk.scenarios.own_work import guarantee_in_use
from epsilon_desk.scenarios.scenario import Scenario

_SUBJECTS = {"training": "The training run", "typed": "A typed-in guarantee"}


class ComparedTerm(StrEnum):
    UNIT = "Who is protected"
    PERIOD = "Period"
    DELTA = "Allowance δ"
    JUDGED = "Risk judged on"

    @property
    def in_a_sentence(self) -> str:
        words = ("who is protected", "the period", "δ", "what the risk is judged on")
        return words[list(ComparedTerm).index(self)]


def terms_of(
    scenario: Scenario, checks: Sequence[Check[Any]], plan: TimelineResult | None
) -> dict[ComparedTerm, str]:
    """Only those on which the `checks` rest."""
    used = guarantee_in_use(scenario, checks)
    is_typed = RISK in checks and scenario.risk.subject == "typed"
    terms = {
        ComparedTerm.UNIT: _unit(scenario) if "unit" in used else "",
        ComparedTerm.PERIOD: "; ".join(_periods(scenario, checks)),
        ComparedTerm.DELTA: _delta(scenario, plan, is_typed=is_typed)
        if "delta" in used or is_typed
        else "",
        ComparedTerm.JUDGED: _SUBJECTS.get(scenario.risk.subject, "The option's own ε")
        if RISK in checks
        else "",
    }
    return {term: words for term, words in terms.items() if words}


def _unit(scenario: Scenario) -> str:
    promise = scenario.guarantee
    return {
        "person": "A person",
        "household": f"A household of up to {number(promise.household_size)}",
        "record": f"One record, of up to {number(scenario.scaling.rows_per_person)} a person",
    }[promise.unit]


def _periods(scenario: Scenario, checks: Sequence[Check[Any]]) -> list[str]:
    risk = scenario.risk
    days = f"{counted(risk.days_per_year, 'day')} a year"
    cap = f"up to {number(risk.events_per_day)} a day" if risk.events_per_day else "no cap"
    covers = {
        "everything": "The whole release",
        "day": f"One day, on {days}",
        "event": f"One event, {cap}, on {days}",
    }[risk.covers]
    budget = f"a budget for {counted(scenario.timeline.horizon, 'day')}"
    return [words for check, words in ((RISK, covers), (TIMELINE, budget)) if check in checks]


def _delta(scenario: Scenario, plan: TimelineResult | None, *, is_typed: bool) -> str:
    own, typed = scenario.guarantee.delta, scenario.risk.typed_delta
    parts = [number(own)]
    if is_typed and typed != own:
        parts.append(f"{number(typed)} for the risk")
    if plan and (total := plan.chosen.delta_of_budget) > exact(own):
        parts.append(f"{up(total)} over the budget (computed)")
    return "; ".join(parts)
