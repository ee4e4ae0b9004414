"""Where a scenario says something else than the record."""

from collections.abc import Iterator

from epsilon_desk.checks.risk import sentences
from epsilon_desk.checks.risk.case import Case
from epsilon_desk.checks.risk.check import RISK
from epsilon_desk.checks.timeline.check import TIMELINE
from epsilon_desk.foundation.figures import exact
from epsilon_desk.foundation.wording import number
from epsilon_desk.ledger.risk import times_right
from epsilon_desk.ledger.rules import in_full
from epsilon_desk.scenarios.own_work import guarantee_in_use
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk.sign_off.listings import Listing
from epsilon_desk.sign_off.record import Record

_Row = tuple[str, str, str]


def differences(record: Record, scenario: Scenario) -> Listing:
    rows = [
        *_of_guarantee(record, scenario),
        *_of_risk(record, scenario),
        *_of_plan(record, scenario),
    ]
    differing = [row for row in rows if row[1] != row[2]]
    return Listing({"Item": 4, "The scenario says": 3, "The record shows": 3}, differing)


def _of_guarantee(record: Record, scenario: Scenario) -> Iterator[_Row]:
    guarantee, total = scenario.guarantee, record.total
    used = guarantee_in_use(scenario, scenario.checks)
    stated = [name for name in guarantee.fields() if name in used or not guarantee.is_example(name)]
    if "epsilon" in stated:
        yield "Privacy loss", f"ε = {number(guarantee.epsilon)}", f"ε = {in_full(total.loss)}"
    if "delta" in stated and total.delta > exact(guarantee.delta):
        yield "Allowance", f"δ = {number(guarantee.delta)}", f"δ = {in_full(total.delta)}"
    if "unit" in stated:
        yield "Who is protected", f"Each {guarantee.unit}", f"Each {record.book.budget.terms.unit}"


def _of_risk(record: Record, scenario: Scenario) -> Iterator[_Row]:
    """Against the attack that the scenario fears."""
    if RISK in scenario.checks:
        case = Case.of(scenario)
        units = case.units_of_a_person(record.book.budget.terms.unit)
        planned, real = (
            sentences.in_100(case.success),
            times_right(record.total, case.attack, units),
        )
        item = f"An attacker trying to {sentences.AIMS[case.attack.kind]} is right, at worst"
        yield item, f"{planned} times in 100", f"{real} times in 100"


def _of_plan(record: Record, scenario: Scenario) -> Iterator[_Row]:
    terms, plan = record.book.budget.terms, scenario.timeline
    if TIMELINE in scenario.checks and not record.only:
        yield "Budget", f"ε = {number(plan.budget)}", f"ε = {number(terms.epsilon)}"
        if terms.rule == "addition":
            planned = f"ε = {in_full(exact(plan.epsilon_already_spent))}"
            yield "Already spent", planned, f"ε = {in_full(record.total.loss)}"
