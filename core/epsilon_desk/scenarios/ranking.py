"""Putting options in order, if their promises are of the same kind."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from epsilon_desk.checks.check import Check, Outcome
from epsilon_desk.checks.risk.case import Case
from epsilon_desk.checks.risk.caveats import risk_of_something_else
from epsilon_desk.checks.risk.check import RISK
from epsilon_desk.checks.timeline.check import TIMELINE
from epsilon_desk.checks.timeline.model import TimelineResult
from epsilon_desk.foundation.figures import exact
from epsilon_desk.foundation.findings import Status, Verdict
from epsilon_desk.foundation.wording import counted, listed, number, up
from epsilon_desk.scenarios.coverage import covered
from epsilon_desk.scenarios.reports import check_comparable
from epsilon_desk.scenarios.scenario import Scenario

RULE = (
    "An option within the accepted risk comes first, then the one that passes more questions, "
    "then the smaller ε. That order is a convention, not advice."
)
_UNIT, _PERIOD, _DELTA, _JUDGED = "Who is protected", "Period", "Allowance δ", "Risk judged on"
_DIFFERENCES = {
    _UNIT: "who is protected",
    _PERIOD: "the period",
    _DELTA: "δ",
    _JUDGED: "what the risk is judged on",
}
_SUBJECTS = {"training": "The training run", "typed": "A typed-in guarantee"}


@dataclass(frozen=True)
class Option:
    """`terms` say what its ε is a promise about."""

    name: str
    scenario: Scenario
    terms: Mapping[str, str]
    outcomes: Mapping[Check[Any], Outcome[Any]]
    # None if the timeline is not among the questions.
    plan: TimelineResult | None

    @property
    def case(self) -> Case:
        return Case.of(self.scenario)

    @property
    def passes(self) -> int:
        return sum(each.findings.verdict.status is Status.PASS for each in self.outcomes.values())

    @property
    def is_within_risk(self) -> bool:
        return self.outcomes[RISK].findings.verdict.status is Status.PASS


@dataclass(frozen=True)
class Ranking:
    """The options stay in the order given. `places` is None if they cannot be ranked."""

    checks: tuple[Check[Any], ...]
    options: tuple[Option, ...]
    unlike_terms: tuple[str, ...]
    places: tuple[int, ...] | None
    verdict: Verdict
    cautions: tuple[str, ...]


def rank(scenarios: Mapping[str, Scenario]) -> Ranking:
    """Each is asked every question that any of them covers, so none gains by leaving one out."""
    check_comparable(len(scenarios))
    checks = covered(*scenarios.values())
    options = tuple(_option(name, scenario, checks) for name, scenario in scenarios.items())
    unlike = tuple(term for term in _DIFFERENCES if len({each.terms[term] for each in options}) > 1)
    if unlike:
        sentence = (
            f"These options differ in {listed([_DIFFERENCES[each] for each in unlike])}, so the "
            "same ε is not the same promise. Make them alike in that, and compare again."
        )
        return Ranking(
            checks, options, unlike, None, Verdict(Status.UNKNOWN, "Not ranked", sentence), ()
        )
    keys = [
        (not each.is_within_risk, -each.passes, each.scenario.guarantee.epsilon) for each in options
    ]
    places = tuple(1 + sum(other < key for other in keys) for key in keys)
    first = [each for each, place in zip(options, places, strict=True) if place == 1]
    return Ranking(checks, options, (), places, _verdict(first), tuple(_cautions(checks, options)))


def _option(name: str, scenario: Scenario, checks: Sequence[Check[Any]]) -> Option:
    outcomes = {check: check.run(scenario, beside=checks) for check in checks}
    plan = outcomes[TIMELINE].result if TIMELINE in outcomes else None
    return Option(
        name,
        scenario,
        {
            _UNIT: _unit(scenario),
            _PERIOD: _period(scenario, checks),
            _DELTA: _delta(scenario, plan),
            _JUDGED: _SUBJECTS.get(scenario.risk.subject, "The option's own ε"),
        },
        outcomes,
        plan,
    )


def _unit(scenario: Scenario) -> str:
    promise = scenario.guarantee
    return {
        "person": "A person",
        "household": f"A household of up to {number(promise.household_size)}",
        "record": f"One record, of up to {number(scenario.scaling.rows_per_person)} a person",
    }[promise.unit]


def _period(scenario: Scenario, checks: Sequence[Check[Any]]) -> str:
    risk = scenario.risk
    days = f"{counted(risk.days_per_year, 'day')} a year"
    cap = f"up to {number(risk.events_per_day)} a day" if risk.events_per_day else "no cap"
    covers = {
        "everything": "The whole release",
        "day": f"One day, on {days}",
        "event": f"One event, {cap}, on {days}",
    }[risk.covers]
    budget = f"; a budget for {counted(scenario.timeline.horizon, 'day')}"
    return covers + (budget if TIMELINE in checks else "")


def _delta(scenario: Scenario, plan: TimelineResult | None) -> str:
    own, risk = scenario.guarantee.delta, scenario.risk
    parts = [number(own)]
    if risk.subject == "typed" and risk.typed_delta != own:
        parts.append(f"{number(risk.typed_delta)} for the risk")
    if plan and (total := plan.chosen.delta_of_budget) > exact(own):
        parts.append(f"{up(total)} over the budget (computed)")
    return "; ".join(parts)


def _verdict(first: Sequence[Option]) -> Verdict:
    best, names = first[0], listed([f"“{each.name}”" for each in first])
    asked, epsilon = len(best.outcomes), number(best.scenario.guarantee.epsilon)
    subject = f"{names} comes first. It" if len(first) == 1 else f"{names} are level. Each"
    score = f"{subject} passes {best.passes} of {counted(asked, 'question')}, at ε = {epsilon}."
    if not best.is_within_risk:
        return Verdict(Status.FAIL, "No option passes on risk", score)
    if best.passes < asked:
        return Verdict(Status.MARGINAL, "No option passes everything", score)
    return Verdict(Status.PASS, "Every question can be passed", score)


def _cautions(checks: Sequence[Check[Any]], options: Sequence[Option]) -> Iterator[str]:
    def demand(option: Option, check: Check[Any]) -> object:
        figures = option.outcomes[check].key_figures
        attack = check is RISK and option.case.attack
        return figures.is_a_demand and (figures.against.value, attack)

    unlike = [
        check.section for check in checks if len({demand(each, check) for each in options}) > 1
    ]
    if unlike:
        yield (
            f"The options are held to different demands or attacks ({listed(unlike)}), so a pass "
            "may only mean a lower bar."
        )
    totals = [up(each.plan.lifetime_epsilon) for each in options if each.plan]
    if len(set(totals)) > 1:
        yield (
            f"Their budgets allow a lifetime total of ε = {listed(totals)} (computed). "
            "The order ignores that."
        )
    if any(risk_of_something_else(each.case) for each in options):
        yield "The risk is judged on a smaller ε than an option's own, which carries more."
