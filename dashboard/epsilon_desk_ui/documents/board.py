"""Two to four options on one page, for a board."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from epsilon_desk.checks.check import Check, KeyFigures
from epsilon_desk.checks.risk.caveats import risk_of_the_plan
from epsilon_desk.checks.risk.check import RISK
from epsilon_desk.foundation.figures import Basis
from epsilon_desk.foundation.findings import Highlight, Status
from epsilon_desk.foundation.settings import setting, settings
from epsilon_desk.scenarios.own_work import guarantee_in_use, not_hers
from epsilon_desk.scenarios.ranking import RULE, Option, Ranking, rank
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk_ui.documents.draft import draft_notice
from epsilon_desk_ui.documents.html import rendered
from epsilon_desk_ui.documents.provenance import Provenance, scope

# What is sure to fit on the page.
_LINES_OF_DIFFERENCES, _MOST_NAMED = 4, 8
_FOOTNOTES = {
    "*": "Rests on the example's values.",
    "†": "Has a caution, given in that option's decision brief.",
}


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
    options, differences = ranking.options, _differences(ranking)
    answers = {check: [_cell(each, check) for each in options] for check in ranking.checks}
    marks = "".join(cell.footnotes for cells in answers.values() for cell in cells if cell)
    has_epsilon = all(
        "epsilon" in guarantee_in_use(each.scenario, each.counted) for each in options
    )
    rests = [each.not_hers for each in options]
    return rendered(
        "board.html",
        provenance=provenance,
        ranking=ranking,
        draft=draft_notice(rests, has_questions=bool(answers), most_named=_MOST_NAMED),
        rule=RULE,
        scope=scope(ranking.checks),
        footnotes=" ".join(f"{mark} {text}" for mark, text in _FOOTNOTES.items() if mark in marks),
        epsilons=[setting(each.scenario.guarantee, "epsilon") for each in options if has_epsilon],
        plans=[
            risk_of_the_plan(each.case, each.plan)
            for each in options
            if each.plan and RISK in each.counted
        ],
        answers=answers,
        differences=differences[:_LINES_OF_DIFFERENCES],
        more_differences=len(differences[_LINES_OF_DIFFERENCES:]),
    )


def _cell(option: Option, check: Check[Any]) -> _Cell | None:
    if not (outcome := option.outcomes.get(check)):
        return None
    verdict, footnotes = outcome.findings.verdict, " †" if outcome.findings.cautions else ""
    if not_hers(option.scenario, [check]).is_draft:
        footnotes += " *"
    return _Cell(verdict.status, verdict.label, outcome.key_figures, footnotes)


def _differences(ranking: Ranking) -> list[_Difference]:
    def by_label(option: Option) -> dict[tuple[str, str], Highlight]:
        return {
            (check.section, each.label): each
            for check in option.counted
            for each in settings(option.outcomes[check].inputs)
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
