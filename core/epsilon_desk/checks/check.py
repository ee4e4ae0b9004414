"""What a check is: one question about a scenario, and all that is shown of its answer."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any, Generic, NamedTuple, TypeVar

from epsilon_desk.checks.statements import Finding, Statement, Statements, Topic
from epsilon_desk.foundation.confirmable import Confirmable
from epsilon_desk.foundation.findings import Findings, Highlight
from epsilon_desk.foundation.guarantee import Guarantee
from epsilon_desk.foundation.inputs import Inputs
from epsilon_desk.foundation.plot import Plot
from epsilon_desk.foundation.settings import settings

Result = TypeVar("Result")

# Some values of one part of the scenario, by name.
Uses = tuple[Confirmable, Sequence[str]]


class Job(Enum):
    """What an officer has come to do. Each value is a heading in the menu."""

    PLAN = "See what privacy costs"
    JUDGE = "Judge a promise"


class KeyFigures(NamedTuple):
    """The figure on which a verdict turns, and what it is set against."""

    found: Highlight
    against: Highlight
    # Whether `against` is a bar that the officer sets, and so could lower to get a pass.
    is_a_demand: bool = True


class Check(ABC, Generic[Result]):
    """A `scenario` is only `Inputs` here, since the Scenario is made of the checks' own parts."""

    # Names it in the menu, in reports and, with hyphens, in its address. It never changes.
    section: str
    question: str
    job: Job
    # The name of a Material Symbol.
    icon: str
    inputs_type: type[Confirmable]

    @abstractmethod
    def assess(self, scenario: Inputs) -> Result:
        """The arithmetic. Pure, and from `scenario.part(...)` alone."""

    @abstractmethod
    def explain(self, result: Result) -> Findings: ...

    @abstractmethod
    def chart(self, result: Result) -> Plot | None: ...

    @abstractmethod
    def key_figures(self, result: Result) -> KeyFigures: ...

    def borrowed(self, scenario: Inputs) -> Iterable[Uses]:
        """The values beside its own inputs on which its answer rests."""
        return ()

    def chart_with_pin(self, result: Result, pinned: Result) -> Plot | None:
        """Its chart, with the ghost of an earlier answer."""
        return self.chart(result)

    def among(self, others: Sequence["Check[Any]"], outcome: "Outcome[Result]") -> Findings:
        """Its findings, with whatever the officer's other checks add to them."""
        return outcome.findings

    # The next four say what it adds to documents. Each has a default that suits a simple check.

    def details(self, result: Result) -> Iterable[Highlight]:
        """Further results, which documents list after the highlights."""
        return ()

    def questions_to_send(self, result: Result) -> Sequence[str]:
        return ()

    def made_up(self, scenario: Inputs) -> Sequence[str]:
        """What it rests on that nobody can confirm, and that keeps a document a draft."""
        return ()

    def statements(self, outcome: "Outcome[Result]") -> Statements:
        """For the impact assessment. With none, it is left out of that document."""
        return {Topic.OTHER: [outcome.finding, *settings(outcome.inputs), *outcome.evidence()]}

    @property
    def title(self) -> str:
        return self.section.capitalize()

    @property
    def route(self) -> str:
        return self.section.replace(" ", "-")

    def uses(self, scenario: Inputs) -> list[Uses]:
        """Every value on which its answer rests."""
        inputs = scenario.part(self.inputs_type)
        return [(inputs, inputs.used_fields), *self.borrowed(scenario)]

    def run(self, scenario: Inputs, beside: Sequence["Check[Any]"] = ()) -> "Outcome[Result]":
        result = self.assess(scenario)
        alone = Outcome(self, scenario, result, self.explain(result))
        return replace(alone, findings=self.among(beside, alone)) if beside else alone


@dataclass(frozen=True)
class Outcome(Generic[Result]):
    """A check's answer for one scenario."""

    check: Check[Result]
    scenario: Inputs
    result: Result
    findings: Findings

    @property
    def inputs(self) -> Confirmable:
        return self.scenario.part(self.check.inputs_type)

    @property
    def chart(self) -> Plot | None:
        return self.check.chart(self.result)

    @property
    def key_figures(self) -> KeyFigures:
        return self.check.key_figures(self.result)

    @property
    def details(self) -> list[Highlight]:
        return list(self.check.details(self.result))

    @property
    def finding(self) -> Finding:
        return Finding(self.check.question, self.findings.verdict, self.findings.cautions)

    def evidence(self) -> Iterator[Statement]:
        yield from self.findings.highlights
        yield from self.details
        if plot := self.chart:
            yield plot


def of_the_guarantee(scenario: Inputs, *names: str) -> Uses:
    """Who is protected, and the named values."""
    guarantee = scenario.part(Guarantee)
    wanted = ("unit", "household_size", *names)
    return guarantee, [name for name in guarantee.used_fields if name in wanted]
