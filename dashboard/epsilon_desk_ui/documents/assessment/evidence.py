"""The results that an assessment draws on."""

from collections.abc import Collection, Iterator

from epsilon_desk.checks.check import Check, Result
from epsilon_desk.checks.statements import Finding, Statement, Topic
from epsilon_desk.foundation.figures import Basis
from epsilon_desk.foundation.findings import Highlight, Status, Verdict
from epsilon_desk.foundation.settings import setting
from epsilon_desk.ledger import explanation as ledger_explanation
from epsilon_desk.ledger.model import LedgerResult
from epsilon_desk.ledger.rules import amounts
from epsilon_desk.scenarios.own_work import guarantee_in_use, own_outcomes
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk.sign_off.record import Record
from epsilon_desk_ui.documents.blocks import Reply

_LEDGER_QUESTION = "Is the recorded spending within its budget?"


class Evidence:
    def __init__(self, scenario: Scenario, record: Record | None) -> None:
        self.scenario, self.record = scenario, record
        self.ledger = record.standing if record else None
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
        """Those of the named values on which her checks rest, unless the record has them."""
        if self.record:
            return list(_recorded(self.record, names))
        used = (name for name in names if name in self.guarantee_fields)
        return [setting(self.scenario.guarantee, name) for name in used]

    def verdicts(self) -> Iterator[Finding]:
        yield from (each.finding for each in self.outcomes)
        if self.ledger:
            yield self.standing(self.ledger)

    def standing(self, ledger: LedgerResult) -> Finding:
        cautions = ledger_explanation.explain(ledger).cautions
        verdict = ledger_explanation.standing(ledger)
        if verdict.status is Status.UNKNOWN:  # It has ended or is closed, and was not exceeded.
            verdict = Verdict(Status.PASS, "Within budget", verdict.sentence)
        return Finding(_LEDGER_QUESTION, verdict, cautions)

    def reply(self, name: str) -> Reply:
        field = self.scenario.answers.field_at(name)
        return Reply(field.label, self.scenario.answers.value_at(name), field.help)


def _recorded(record: Record, names: Collection[str]) -> Iterator[Highlight]:
    if "epsilon" in names:
        yield Highlight("Privacy loss", amounts(record.total), "from the record")
    if "unit" in names:
        unit = f"Each {record.book.budget.terms.unit}"
        yield Highlight("Who is protected", unit, "from the record", Basis.INPUT)
