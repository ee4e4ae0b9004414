"""The results that an assessment draws on."""

from collections.abc import Iterator

from epsilon_desk.checks.check import Check, Result
from epsilon_desk.checks.statements import Finding, Statement, Topic
from epsilon_desk.checks.timeline.check import TIMELINE
from epsilon_desk.foundation.figures import exact
from epsilon_desk.foundation.findings import Highlight
from epsilon_desk.foundation.settings import setting
from epsilon_desk.foundation.wording import number, up
from epsilon_desk.ledger import explanation as ledger_explanation
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.model import LedgerResult
from epsilon_desk.scenarios.own_work import guarantee_in_use, own_outcomes
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk_ui.documents.assessment.blocks import Reply

_LEDGER_QUESTION = "Is the recorded spending within its budget?"


class Evidence:
    def __init__(self, scenario: Scenario, ledger: LedgerResult | None) -> None:
        self.scenario, self.ledger = scenario, ledger
        said = [(each, each.check.statements(each)) for each in own_outcomes(scenario)]
        self.outcomes = [outcome for outcome, statements in said if statements]
        self.guarantee_fields = guarantee_in_use(scenario, scenario.checks)
        self._statements = [statements for _, statements in said]

    def about(self, topic: Topic) -> list[Statement]:
        """What each check has to say, in their usual order."""
        return [statement for each in self._statements for statement in each.get(topic, ())]

    def result_of(self, check: Check[Result]) -> Result | None:
        """None if it is not covered."""
        return next((each.result for each in self.outcomes if each.check is check), None)

    def guarantee(self, *names: str) -> list[Highlight]:
        """Those of the named values on which her checks rest."""
        used = (name for name in names if name in self.guarantee_fields)
        return [setting(self.scenario.guarantee, name) for name in used]

    def verdicts(self) -> Iterator[Finding]:
        yield from (each.finding for each in self.outcomes)
        if self.ledger:
            yield self.standing(self.ledger)

    def standing(self, ledger: LedgerResult) -> Finding:
        cautions = (
            *ledger_explanation.explain(ledger).cautions,
            *self._unlike_the_plan(ledger.book),
        )
        return Finding(_LEDGER_QUESTION, ledger_explanation.standing(ledger), cautions)

    def reply(self, name: str) -> Reply:
        field = self.scenario.answers.field_at(name)
        return Reply(field.label, self.scenario.answers.value_at(name), field.help)

    def _unlike_the_plan(self, book: Book) -> Iterator[str]:
        terms, scenario = book.budget.terms, self.scenario
        if terms.unit != (unit := scenario.guarantee.unit) and "unit" in self.guarantee_fields:
            yield f"This budget is for each {terms.unit}, but the scenario protects each {unit}."
        elif self.result_of(TIMELINE) and terms.rule == "addition":
            planned, spent = scenario.timeline.epsilon_already_spent, book.spent.on().loss
            if spent > exact(planned):
                yield (
                    f"The plan above starts from ε = {number(planned)} already spent, but the "
                    f"ledger has {up(spent)}. Check that the plan counts the difference."
                )
