"""The decision brief: every verdict on the first page, then the evidence for each."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from epsilon_desk.checks.claims.questions import questions
from epsilon_desk.foundation.findings import Findings, Highlight, Status
from epsilon_desk.foundation.wording import counted
from epsilon_desk.scenarios.caveats import caveats
from epsilon_desk.scenarios.key_figures import KeyFigures
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk.scenarios.settings import settings
from epsilon_desk.scenarios.views import CLAIM, View, covered
from epsilon_desk_ui import glossary
from epsilon_desk_ui.charts.views import plot_of
from epsilon_desk_ui.documents import pictures
from epsilon_desk_ui.documents.details import details
from epsilon_desk_ui.documents.html import rendered
from epsilon_desk_ui.documents.provenance import ABOUT_THE_LINK, Provenance, left_out

# On US Letter, below the longest name.
_LINES_THAT_FIT, _LETTERS_IN_A_LINE = 42, 85


@dataclass(frozen=True)
class _Chapter:
    view: View[Any]
    findings: Findings
    cautions: tuple[str, ...]
    key_figures: KeyFigures
    chart: str
    chart_description: str
    figures: tuple[Highlight, ...]
    inputs: tuple[Highlight, ...]
    questions: list[str]

    @property
    def cautions_in_brief(self) -> list[str]:
        pointer = f"Read the {counted(len(self.cautions), 'caution')} in this question's section."
        return [pointer] if self.cautions else []


def brief(scenario: Scenario, provenance: Provenance) -> bytes:
    views = covered(scenario)
    chapters = [_chapter(view, scenario) for view in views]
    passes = sum(each.findings.verdict.status is Status.PASS for each in chapters)
    words = " ".join(word for each in chapters for word in glossary.prose_of(each.findings))
    return rendered(
        "brief.html",
        scenario=scenario,
        provenance=provenance,
        about_the_link=ABOUT_THE_LINK,
        guarantee=list(settings(scenario.guarantee)),
        score=f"{passes} of {counted(len(chapters), 'question')} passed",
        left_out=left_out(views),
        chapters=chapters,
        has_room=_lines_on_page_one(chapters) <= _LINES_THAT_FIT,
        terms={term: glossary.TERMS[term] for term in glossary.terms_in(f"ε δ {words}")},
    )


def _lines_on_page_one(chapters: Sequence[_Chapter]) -> int:
    texts = (
        text
        for each in chapters
        for text in (
            each.view.question,
            f"{each.findings.verdict.label}. {each.findings.verdict.sentence}",
            *each.cautions,
        )
    )
    return sum(math.ceil(len(text) / _LETTERS_IN_A_LINE) for text in texts)


def _chapter(view: View[Any], scenario: Scenario) -> _Chapter:
    result = view.assess(scenario)
    findings, plot = view.explain(result), plot_of(view, result)
    return _Chapter(
        view,
        findings,
        (*findings.cautions, *caveats(view, scenario)),
        view.key_figures(result),
        pictures.svg(plot) if plot else "",
        plot.description if plot else "",
        (*findings.highlights, *details(view, result)),
        tuple(settings(view.inputs(scenario))),
        questions(result) if view is CLAIM else [],
    )
