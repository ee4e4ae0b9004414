"""Two to four options on one page, for a board."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from epsilon_desk.foundation.figures import Basis
from epsilon_desk.foundation.findings import Highlight, Status
from epsilon_desk.scenarios.caveats import risk_of_the_plan
from epsilon_desk.scenarios.key_figures import KeyFigures
from epsilon_desk.scenarios.ranking import RULE, Option, Ranking, rank
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk.scenarios.settings import setting, settings
from epsilon_desk.scenarios.views import View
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
        left_out=left_out(ranking.views),
        epsilons=[setting(each.scenario.guarantee, "epsilon") for each in ranking.options],
        plans=[risk_of_the_plan(each.scenario, each.plan) for each in ranking.options if each.plan],
        answers={view: [_answer(each, view) for each in ranking.options] for view in ranking.views},
        differences=differences[:_LINES_OF_DIFFERENCES],
        more_differences=len(differences[_LINES_OF_DIFFERENCES:]),
    )


def _answer(option: Option, view: View[Any]) -> _Cell:
    findings = option.findings[view.section]
    footnotes = (" †" if findings.cautions else "") + (
        " *" if view.is_untouched(option.scenario) else ""
    )
    verdict = findings.verdict
    return _Cell(verdict.status, verdict.label, option.key_figures[view.section], footnotes)


def _differences(ranking: Ranking) -> list[_Difference]:
    def by_label(option: Option) -> dict[tuple[str, str], Highlight]:
        return {
            (view.section, each.label): each
            for view in ranking.views
            for each in settings(view.inputs(option.scenario))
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
