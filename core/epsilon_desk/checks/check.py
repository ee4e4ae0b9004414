"""What a check is: one question about a scenario, and all that is shown of its answer."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from epsilon_desk.checks.statements import Finding, Statement, Statements, Topic
from epsilon_desk.foundation.findings import Findings, Highlight
from epsilon_desk.foundation.inputs import Inputs
from epsilon_desk.foundation.plot import Plot
from epsilon_desk.foundation.settings import settings

Result = TypeVar("Result")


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
    menu: Literal["Plan", "Judge"]
    # The name of a Material Symbol.
    icon: str
    inputs_type: type[Inputs]
    # Whether an officer may leave it out of her documents.
    is_optional = True

    @abstractmethod
    def assess(self, scenario: Inputs) -> Result:
        """The arithmetic. Pure, and from `scenario.part(...)` alone."""

    @abstractmethod
    def explain(self, result: Result) -> Findings: ...

    @abstractmethod
    def chart(self, result: Result) -> Plot | None: ...

    @abstractmethod
    def key_figures(self, result: Result) -> KeyFigures: ...

    # The next five say what it adds to documents. Each has a default that suits a simple check.

    def details(self, result: Result) -> Iterable[Highlight]:
        """Further results, which documents list after the highlights."""
        return ()

    def questions_to_send(self, result: Result) -> Sequence[str]:
        return ()

    def rests_on(self, scenario: Inputs) -> Sequence["Check[Any]"]:
        """Other checks that a document must cover along with this one."""
        return ()

    def caveats(self, outcome: "Outcome[Result]") -> Sequence[str]:
        """Cautions for a reader who did not see how the scenario was set up."""
        if self.is_untouched(outcome.scenario):
            return ["Its inputs are still the starting example. Check that they are yours."]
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

    def is_untouched(self, scenario: Inputs) -> bool:
        """Whether its inputs are still those that Epsilon Desk starts with, which are made up."""
        return scenario.part(self.inputs_type) == self.inputs_type()

    def run(self, scenario: Inputs, beside: Sequence["Check[Any]"] = ()) -> "Outcome[Result]":
        result = self.assess(scenario)
        return Outcome(self, scenario, result, self.explain(result), tuple(beside))


@dataclass(frozen=True)
class Outcome(Generic[Result]):
    """A check's answer for one scenario. `beside` are all the checks in the same document."""

    check: Check[Result]
    scenario: Inputs
    result: Result
    findings: Findings
    beside: tuple[Check[Any], ...]

    @property
    def inputs(self) -> Inputs:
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

    @cached_property
    def finding(self) -> Finding:
        cautions = (*self.findings.cautions, *self.check.caveats(self))
        return Finding(self.check.question, self.findings.verdict, cautions)

    def evidence(self) -> Iterator[Statement]:
        yield from self.findings.highlights
        yield from self.details
        if plot := self.chart:
            yield plot
