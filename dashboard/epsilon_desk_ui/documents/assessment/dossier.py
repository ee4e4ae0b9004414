"""The results that an assessment draws on."""

from collections.abc import Iterator
from typing import Any

from epsilon_desk.foundation.figures import exact
from epsilon_desk.foundation.wording import number, up
from epsilon_desk.ledger import explanation as ledger_explanation
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.model import LedgerResult
from epsilon_desk.scenarios.caveats import caveats
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk.scenarios.views import (
    CLAIM,
    TIMELINE,
    View,
    covered,
)
from epsilon_desk_ui.charts.views import plot_of
from epsilon_desk_ui.documents.assessment.blocks import Block, Finding, Reply
from epsilon_desk_ui.documents.details import details

_LEDGER_QUESTION = "Is the recorded spending within its budget?"


class Dossier:
    """A view that is not covered has no result, and yields no blocks."""

    def __init__(self, scenario: Scenario, ledger: LedgerResult | None) -> None:
        self.scenario, self.ledger = scenario, ledger
        self.results = {view: view.assess(scenario) for view in covered(scenario)}
        self.findings = {view: view.explain(result) for view, result in self.results.items()}
        self._caveats = {view: caveats(view, scenario) for view in self.results}

    def verdicts(self) -> Iterator[Finding]:
        for view in self.findings:
            if view is not CLAIM or self.has_claim:
                yield from self.finding(view)
        if self.ledger:
            yield self.standing(self.ledger)

    def standing(self, ledger: LedgerResult) -> Finding:
        cautions = (
            *ledger_explanation.explain(ledger).cautions,
            *self._unlike_the_plan(ledger.book),
        )
        return Finding(_LEDGER_QUESTION, ledger_explanation.standing(ledger), cautions)

    @property
    def has_claim(self) -> bool:
        claim = self.scenario.claim
        return CLAIM in self.results and bool(claim.claimed_epsilon or claim.claimed_rho)

    def finding(self, view: View[Any]) -> Iterator[Finding]:
        if findings := self.findings.get(view):
            cautions = (*findings.cautions, *self._caveats[view])
            yield Finding(view.question, findings.verdict, cautions)

    def evidence(self, view: View[Any]) -> Iterator[Block]:
        yield from self.findings[view].highlights
        yield from details(view, self.results[view])
        if plot := plot_of(view, self.results[view]):
            yield plot

    def reply(self, name: str) -> Reply:
        field = self.scenario.answers.field_at(name)
        return Reply(field.label, self.scenario.answers.value_at(name), field.help)

    def _unlike_the_plan(self, book: Book) -> Iterator[str]:
        terms, scenario = book.budget.terms, self.scenario
        if terms.unit != (unit := scenario.guarantee.unit):
            yield f"This budget is for each {terms.unit}, but the scenario protects each {unit}."
        elif TIMELINE in self.results and terms.rule == "addition":
            planned, spent = scenario.timeline.epsilon_already_spent, book.spent.on().loss
            if spent > exact(planned):
                yield (
                    f"The plan above starts from ε = {number(planned)} already spent, but the "
                    f"ledger has {up(spent)}. Check that the plan counts the difference."
                )
