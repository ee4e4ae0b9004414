"""Two to four options on one page, for a board."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from epsilon_desk.figures import Basis
from epsilon_desk.findings import Highlight
from epsilon_desk.scenarios.ranking import RULE, Option, Ranking, rank
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk.scenarios.settings import setting, settings
from epsilon_desk_ui.documents.html import rendered
from epsilon_desk_ui.documents.imprint import Imprint, left_out

# What is sure to fit on the page.
_LINES_OF_DIFFERENCES = 4


class _Difference(NamedTuple):
    label: str
    basis: Basis
    values: Sequence[str]


def board_page(scenarios: Mapping[str, Scenario], imprint: Imprint) -> bytes:
    ranking = rank(scenarios)
    differences = _differences(ranking)
    return rendered(
        "board.html",
        imprint=imprint,
        ranking=ranking,
        rule=RULE,
        left_out=left_out(ranking.views),
        epsilons=[setting(each.scenario.guarantee, "epsilon") for each in ranking.options],
        differences=differences[:_LINES_OF_DIFFERENCES],
        more_differences=len(differences[_LINES_OF_DIFFERENCES:]),
    )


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
