"""Putting options in order, on the questions that they all answer, if their promises are alike."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from epsilon_desk.checks.check import Check, Outcome
from epsilon_desk.checks.registry import CHECKS
from epsilon_desk.checks.risk.case import Case
from epsilon_desk.checks.risk.caveats import risk_of_something_else
from epsilon_desk.checks.risk.check import RISK
from epsilon_desk.checks.timeline.check import TIMELINE
from epsilon_desk.checks.timeline.model import TimelineResult
from epsilon_desk.foundation.findings import Status, Verdict
from epsilon_desk.foundation.wording import counted, listed, number, up
from epsilon_desk.scenarios.own_work import NotHers, guarantee_in_use, not_hers, own_outcomes
from epsilon_desk.scenarios.reports import check_comparable
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk.scenarios.terms import ComparedTerm, terms_of

RULE = (
    "An option within the accepted risk comes first, then the one that passes more questions, "
    "then the smaller ε. That order is a convention, not advice."
)


@dataclass(frozen=True)
class Option:
    """`outcomes` are those of its own checks, of which the `counted` ones decide its place."""

    name: str
    scenario: Scenario
    outcomes: Mapping[Check[Any], Outcome[Any]]
    counted: tuple[Check[Any], ...]

    @property
    def case(self) -> Case:
        return Case.of(self.scenario)

    @property
    def plan(self) -> TimelineResult | None:
        return self.outcomes[TIMELINE].result if TIMELINE in self.counted else None

    @property
    def terms(self) -> dict[ComparedTerm, str]:
        return terms_of(self.scenario, self.counted, self.plan)

    @property
    def epsilon(self) -> float | None:
        """The scenario's own, or else its budget. None if its answers rest on neither."""
        if "epsilon" in guarantee_in_use(self.scenario, self.counted):
            return self.scenario.guarantee.epsilon
        return self.plan.inputs.budget if self.plan else None

    @property
    def not_hers(self) -> NotHers:
        return not_hers(self.scenario, list(self.outcomes))

    @property
    def passes(self) -> int:
        return sum(map(self.has_passed, self.counted))

    @property
    def exceeds_its_risk(self) -> bool:
        return RISK in self.counted and not self.has_passed(RISK)

    def has_passed(self, check: Check[Any]) -> bool:
        return self.outcomes[check].findings.verdict.status is Status.PASS


@dataclass(frozen=True)
class Ranking:
    """The options stay in the order given. `places` is None if they cannot be ranked."""

    # Those that any option answers.
    checks: tuple[Check[Any], ...]
    options: tuple[Option, ...]
    unlike_terms: tuple[ComparedTerm, ...]
    places: tuple[int, ...] | None
    verdict: Verdict
    cautions: tuple[str, ...] = ()


def rank(scenarios: Mapping[str, Scenario]) -> Ranking:
    check_comparable(len(scenarios))
    every = list(scenarios.values())
    checks = tuple(
        check for check in CHECKS if any(_is_asked(check, each, every) for each in every)
    )
    shared = tuple(check for check in checks if all(check in each.checks for each in every))
    options = tuple(
        Option(name, each, {o.check: o for o in own_outcomes(each) if o.check in checks}, shared)
        for name, each in scenarios.items()
    )
    unlike = tuple(
        term
        for term in ComparedTerm
        if len({each.terms.get(term) for each in options} - {None}) > 1
    )
    if obstacle := _obstacle(shared, unlike):
        return Ranking(
            checks, options, unlike, None, Verdict(Status.UNKNOWN, "Not ranked", obstacle)
        )
    keys = [(each.exceeds_its_risk, -each.passes, each.epsilon or 0) for each in options]
    places = tuple(1 + sum(other < key for other in keys) for key in keys)
    first = [each for each, place in zip(options, places, strict=True) if place == 1]
    return Ranking(
        checks, options, (), places, _verdict(first, checks), tuple(_cautions(checks, options))
    )


def _is_asked(check: Check[Any], scenario: Scenario, among: Sequence[Scenario]) -> bool:
    """Not if nobody has entered anything for it, as in a file from before checks were chosen."""
    is_touched = any(not each.part(check.inputs_type).is_untouched for each in among)
    return check in scenario.checks and (is_touched or not scenario.own.reports_everything)


def _obstacle(shared: Sequence[Check[Any]], unlike: Sequence[ComparedTerm]) -> str:
    if not shared:
        return "These options answer no question in common. Work on the same page in each."
    if unlike:
        return (
            f"These options differ in {listed([term.in_a_sentence for term in unlike])}, so the "
            "same ε is not the same promise. Make them alike in that, and compare again."
        )
    return ""


def _verdict(first: Sequence[Option], checks: Sequence[Check[Any]]) -> Verdict:
    best, names = first[0], listed([f"“{each.name}”" for each in first])
    subject = f"{names} comes first. It" if len(first) == 1 else f"{names} are level. Each"
    at = f", at ε = {number(best.epsilon)}" if best.epsilon else ""
    shared = " that all options answer" if len(checks) > len(best.counted) else ""
    score = (
        f"{subject} passes {best.passes} of {counted(len(best.counted), 'question')}{shared}{at}."
    )
    if best.exceeds_its_risk:
        return Verdict(Status.FAIL, "No option passes on risk", score)
    if best.passes < len(best.counted):
        return Verdict(Status.MARGINAL, "No option passes everything", score)
    if not all(each.has_passed(check) for each in first for check in each.outcomes):
        return Verdict(Status.MARGINAL, "Only the shared questions are passed", score)
    return Verdict(Status.PASS, "There is an option that passes", score)


def _cautions(checks: Sequence[Check[Any]], options: Sequence[Option]) -> Iterator[str]:
    def demand(option: Option, check: Check[Any]) -> object:
        figures = option.outcomes[check].key_figures
        attack = check is RISK and option.case.attack
        return figures.is_a_demand and (figures.against.value, attack)

    shared = options[0].counted
    if others := [check.section for check in checks if check not in shared]:
        yield f"The order leaves out what only some options answer: {listed(others)}."
    unlike = [
        check.section for check in shared if len({demand(each, check) for each in options}) > 1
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
    if RISK in shared and any(risk_of_something_else(each.case) for each in options):
        yield "The risk is judged on a smaller ε than an option's own, which carries more."
