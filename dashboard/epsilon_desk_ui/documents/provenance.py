"""What every document says about itself, and the words that they share."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from epsilon_desk import __version__
from epsilon_desk.checks.check import Check
from epsilon_desk.checks.risk.check import RISK
from epsilon_desk.foundation.figures import Basis
from epsilon_desk.foundation.findings import Status
from epsilon_desk.foundation.wording import calendar_day
from epsilon_desk.scenarios import links
from epsilon_desk.scenarios.scenario import UNNAMED, Scenario

BASES = {
    Basis.INPUT: "entered or confirmed by the author",
    Basis.COMPUTED: "worked out from the rest, and rounded toward the safe side",
    Basis.MEASURED: "found by trying it on data",
    Basis.PUBLISHED: "taken from the source named",
    Basis.ASSUMED: "a stand-in that nobody has measured",
}
# Letters that every font has, so that a verdict needs no colour.
MARKS = {Status.PASS: "✓", Status.MARGINAL: "!", Status.FAIL: "×", Status.UNKNOWN: "?"}
NO_LEGAL_FINDING = "These are calculations, not legal findings."
ONLY_A_PLAN = "This is a plan. For what was really published, sign the brief from the ledger."
ABOUT_THE_LINK = (
    "This link reopens the scenario. If it does not open on your computer, paste it into the "
    "“Sign and share” page of any Epsilon Desk."
)


@dataclass(frozen=True)
class Provenance:
    """`address` is that of the Epsilon Desk which a document's links open."""

    address: str = "http://127.0.0.1:8501/"
    day: date = field(default_factory=date.today)

    def __str__(self) -> str:
        return f"{calendar_day(self.day)} · Epsilon Desk {__version__}"

    def link(self, scenario: Scenario) -> str:
        return links.to_link(scenario, self.address)


def scope(checks: Collection[Check[Any]]) -> str:
    """So that a pass on accuracy or speed is not taken for one on privacy."""
    return "" if RISK in checks else "This does not judge the risk to a person."


def title_of(scenario: Scenario) -> str:
    """Her name for it, if she has given one."""
    return "A decision on privacy" if scenario.name == UNNAMED else scenario.name
