"""Two to four options on one page, for a board."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from epsilon_desk.checks.check import KeyFigures, Outcome
from epsilon_desk.checks.risk.caveats import risk_of_the_plan
from epsilon_desk.foundation.figures import Basis
from epsilon_desk.foundation.findings import Highlight, Status
from epsilon_desk.foundation.settings import setting, settings
from epsilon_desk.scenarios.ranking import RULE, Option, Ranking, rank
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk_ui.documents.html import rendered
from epsilon_desk_ui.documents.provenance import Provenance, left_out

# What is sure to fit on the page.
_LINES_OF_DIFFERENCES = 4


class _Difference(NamedTuple):
    label: str
    basis: Basis
    values: Sequence[str]


class _Cell(NamedTuple):
    status: Status
    label: str
    key_figures: KeyFigures
    footnotes: str


def board_page(scenarios: Mapping[str, Scenario], provenance: Provenance) -> bytes:
    ranking = rank(scenarios)
    differences = _differences(ranking)
    return rendered(
        "board.html",
        provenance=provenance,
        ranking=ranking,
        rule=RULE,
        left_out=left_out(ranking.checks),
        epsilons=[setting(each.scenario.guarantee, "epsilon") for each in ranking.options],
        plans=[risk_of_the_plan(each.case, each.plan) for each in ranking.options if each.plan],
        answers={
            check: [_cell(each.outcomes[check]) for each in ranking.options]
            for check in ranking.checks
        },
        differences=differences[:_LINES_OF_DIFFERENCES],
        more_differences=len(differences[_LINES_OF_DIFFERENCES:]),
    )


def _cell(outcome: Outcome[Any]) -> _Cell:
    verdict, footnotes = outcome.findings.verdict, " †" if outcome.findings.cautions else ""
    if outcome.check.is_untouched(outcome.scenario):
        footnotes += " *"
    return _Cell(verdict.status, verdict.label, outcome.key_figures, footnotes)


def _differences(ranking: Ranking) -> list[_Difference]:
    def by_label(option: Option) -> dict[tuple[str, str], Highlight]:
        return {
            (check.section, each.label): each
            for check, outcome in option.outcomes.items()
            for each in settings(outcome.inputs)
        }

    inputs = [by_label(each) for each in ranking.options]
    known = {key: each for one in inputs for key, each in one.items()}
    lines = (
        _Difference(
            each.label, each.basis, [one[key].value if key in one else "—" for one in inputs]
        )
        for key, each in known.items()
    )
    return [line for line in lines if len(set(line.values)) > 1]
