"""The decision brief: every verdict on the first page, then the evidence for each."""

import math
from collections.abc import Iterable, Sequence

from epsilon_desk.checks.statements import Finding
from epsilon_desk.foundation.findings import Status
from epsilon_desk.foundation.settings import settings
from epsilon_desk.foundation.wording import counted
from epsilon_desk.scenarios.coverage import covered, covered_outcomes
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk_ui.documents import pictures
from epsilon_desk_ui.documents.html import rendered
from epsilon_desk_ui.documents.provenance import ABOUT_THE_LINK, Provenance, left_out
from epsilon_desk_ui.framework import glossary

# On US Letter, below the longest name.
_LINES_THAT_FIT, _LETTERS_IN_A_LINE = 42, 85


def brief(scenario: Scenario, provenance: Provenance) -> bytes:
    outcomes = covered_outcomes(scenario)
    has_room = _lines_on_page_one(each.finding for each in outcomes) <= _LINES_THAT_FIT
    passes = sum(each.findings.verdict.status is Status.PASS for each in outcomes)
    words = " ".join(word for each in outcomes for word in glossary.prose_of(each.findings))
    return rendered(
        "brief.html",
        scenario=scenario,
        provenance=provenance,
        about_the_link=ABOUT_THE_LINK,
        guarantee=list(settings(scenario.guarantee)),
        score=f"{passes} of {counted(len(outcomes), 'question')} passed",
        left_out=left_out(covered(scenario)),
        outcomes=outcomes,
        on_page_one=list if has_room else _pointer_to,
        settings=settings,
        svg=pictures.svg,
        terms={term: glossary.TERMS[term] for term in glossary.terms_in(f"ε δ {words}")},
    )


def _lines_on_page_one(findings: Iterable[Finding]) -> int:
    texts = (
        text
        for question, verdict, cautions in findings
        for text in (question, f"{verdict.label}. {verdict.sentence}", *cautions)
    )
    return sum(math.ceil(len(text) / _LETTERS_IN_A_LINE) for text in texts)


def _pointer_to(cautions: Sequence[str]) -> list[str]:
    pointer = f"Read the {counted(len(cautions), 'caution')} in this question's section."
    return [pointer] if cautions else []
