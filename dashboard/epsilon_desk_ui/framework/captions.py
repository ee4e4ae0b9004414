"""What a downloaded chart says about itself, since it travels without its page."""

from datetime import date
from typing import TypedDict

from epsilon_desk import __version__
from epsilon_desk.foundation.direction import contained
from epsilon_desk.foundation.findings import Findings
from epsilon_desk.foundation.wording import calendar_day


class Caption(TypedDict):
    title: str
    answer: str
    source: str


def caption(title: str, findings: Findings | None = None, basis: str = "") -> Caption:
    source = [f"Source: Epsilon Desk {__version__}, {calendar_day(date.today())}.", basis]
    if findings and findings.sources:
        source.append(f"It draws on: {'; '.join(each.citation for each in findings.sources)}.")
    said = (
        [f"{findings.verdict.label}.", findings.verdict.sentence, *findings.cautions]
        if findings
        else []
    )
    answer, sources = " ".join(said), " ".join(filter(None, source))
    return {"title": contained(title), "answer": contained(answer), "source": contained(sources)}
