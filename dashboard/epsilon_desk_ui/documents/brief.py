"""The decision brief: the verdicts and the lines to sign, then the evidence."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from epsilon_desk.checks.check import Outcome
from epsilon_desk.checks.statements import Finding
from epsilon_desk.foundation.findings import Highlight, Status
from epsilon_desk.foundation.settings import setting, settings
from epsilon_desk.foundation.wording import counted
from epsilon_desk.scenarios.own_work import guarantee_in_use, not_hers, own_outcomes
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk_ui.documents import pictures
from epsilon_desk_ui.documents.draft import draft_notice
from epsilon_desk_ui.documents.html import rendered
from epsilon_desk_ui.documents.provenance import (
    ABOUT_THE_LINK,
    ONLY_A_PLAN,
    Provenance,
    scope,
    title_of,
)
from epsilon_desk_ui.framework import glossary

# On US Letter, below the longest name.
_LINES_THAT_FIT, _LETTERS_IN_A_LINE = 42, 85
# Each question's own table marks the rest.
_MOST_NAMED = 16


def brief(scenario: Scenario, provenance: Provenance) -> bytes:
    checks, outcomes = scenario.checks, own_outcomes(scenario)
    rests = [not_hers(scenario, checks)]
    draft = draft_notice(rests, has_questions=bool(checks), most_named=_MOST_NAMED)
    has_room = _lines_on_page_one(each.finding for each in outcomes) <= _LINES_THAT_FIT
    passes = sum(each.findings.verdict.status is Status.PASS for each in outcomes)
    words = " ".join(word for each in outcomes for word in glossary.prose_of(each.findings))
    used = guarantee_in_use(scenario, checks)
    return rendered(
        "brief.html",
        scenario=scenario,
        title=title_of(scenario),
        draft=draft,
        provenance=provenance,
        about_the_link=ABOUT_THE_LINK,
        guarantee=[setting(scenario.guarantee, name) for name in used],
        score=f"{passes} of {counted(len(outcomes), 'question')} passed",
        scope=scope(checks),
        only_a_plan=ONLY_A_PLAN,
        outcomes=outcomes,
        on_page_one=list if has_room else _pointer_to,
        settings=_settings,
        svg=pictures.svg,
        terms={term: glossary.TERMS[term] for term in glossary.terms_in(words)},
    )


def _settings(outcome: Outcome[Any]) -> list[Highlight]:
    used = outcome.check.uses(outcome.scenario)
    return [each for part, names in used if names for each in settings(part, *names)]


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
