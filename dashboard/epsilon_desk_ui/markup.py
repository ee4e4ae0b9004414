"""HTML for the parts of a page that are only read. Everything passed in is treated as text.

Users' text never goes through Markdown, which would fetch images and typeset mathematics.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

from epsilon_desk.foundation.findings import Findings, Highlight, Source, Status, Verdict
from epsilon_desk.foundation.wording import number
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk_ui import glossary

BRAND = '<p class="ed-brand"><span aria-hidden="true">ε</span>Epsilon Desk</p>'

_ICONS = {
    Status.PASS: "check_circle",
    Status.MARGINAL: "warning",
    Status.FAIL: "cancel",
    Status.UNKNOWN: "help",
}
_PLAIN_WORDS = re.compile(r"[^\W_](?:[^\W_]|[ ,.?()/%=+'’·×$€£¥-])*")
_STILL_MARKDOWN = re.compile(r"www\.|--|\$.*\$|^\d+[.)]( |$)", re.IGNORECASE)


@dataclass(frozen=True)
class Badge:
    """A table cell that shows a status."""

    status: Status
    text: str


@dataclass(frozen=True)
class Noted:
    """A table cell with a quieter second line."""

    text: str
    note: str


Cell = str | Badge | Noted | Source


def label(text: str) -> str:
    """Text for a widget's label, which Streamlit always reads as Markdown.

    Anything but plain words goes in a code span, since escapes do not stop automatic links.
    """
    if _PLAIN_WORDS.fullmatch(text) and not _STILL_MARKDOWN.search(text):
        return text
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}"


def paragraph(text: str, style: str = "") -> str:
    return f'<p class="ed-text {style}">{escape(text)}</p>'


def lead(text: str) -> str:
    return explained(text, "ed-lead")


def explained(text: str, style: str = "ed-prose") -> str:
    """A paragraph whose terms carry their meanings."""
    return f'<p class="ed-text {style}">{_explained(text, set())}</p>'


def hint(text: str) -> str:
    return paragraph(text, "ed-hint")


def help_line(text: str) -> str:
    """For just under a control."""
    return paragraph(text, "ed-hint ed-help")


def titled(title: str, detail: str) -> str:
    return paragraph(title, "ed-strong") + hint(detail)


def question(text: str) -> str:
    return f'<h2 class="ed-question">{escape(text)}</h2>'


def section(title: str, detail: str = "") -> str:
    about = explained(detail, "ed-hint") if detail else ""
    return f'<h2 class="ed-section">{escape(title)}</h2>{about}'


def message(text: str, *, is_problem: bool) -> str:
    status, role = (Status.FAIL, "alert") if is_problem else (Status.PASS, "status")
    return (
        f'<p class="ed-message ed-{status}" role="{role}">'
        f"{_icon(status)}<span>{escape(text)}</span></p>"
    )


def caution(text: str) -> str:
    return _caution(escape(text))


def verdict(answer: Verdict, cautions: Iterable[str] = ()) -> str:
    seen: set[str] = set()
    sentence = _explained(answer.sentence, seen)
    notes = "".join(_caution(_explained(each, seen)) for each in cautions)
    return (
        f'<div class="ed-verdict ed-{answer.status}" role="status">{_icon(answer.status)}<div>'
        f'<p class="ed-text"><strong>{escape(answer.label)}.</strong> {sentence}</p>{notes}'
        "</div></div>"
    )


def highlights(tiles: Iterable[Highlight]) -> str:
    seen: set[str] = set()
    cells = "".join(
        f'<div><dt>{_explained(tile.label, seen)}</dt><dd class="ed-figure">{escape(tile.value)}'
        f"</dd><dd>{_explained(tile.note, seen)}</dd><dd><i>{tile.basis}</i></dd></div>"
        for tile in tiles
    )
    return f'<dl class="ed-highlights">{cells}</dl>'


def table(
    header: Sequence[str],
    rows: Iterable[Sequence[Cell]],
    *,
    numeric: Sequence[int] = (),
    marked: Sequence[bool] = (),
    own: Sequence[int] = (),
) -> str:
    """`numeric` lists the columns to align right, `own` the rows that are the user's own case.

    `marked` says which rows of a comparison differ.
    """

    def row(cells: Sequence[Cell], tag: str, style: str = "") -> str:
        inner = "".join(
            f'<{tag} class="{"ed-number" if column in numeric else ""}">{_cell(cell)}</{tag}>'
            for column, cell in enumerate(cells)
        )
        return f'<tr class="{style}">{inner}</tr>'

    body = "".join(
        row(
            cells,
            "td",
            "ed-marked" if marked and marked[index] else ("ed-own" if index in own else ""),
        )
        for index, cells in enumerate(rows)
    )
    style = "ed-table ed-compared" if marked else "ed-table"
    parts = f"<thead>{row(header, 'th')}</thead><tbody>{body}</tbody>"
    return f'<div class="{style}" tabindex="0"><table>{parts}</table></div>'


def entries(items: Iterable[tuple[str, str, Sequence[Source]]]) -> str:
    """Each item's name, with its text and then any links beside it."""
    seen: set[str] = set()
    pairs = (
        f"<dt>{_explained(name, seen)}</dt>"
        f"<dd>{_explained(text, seen)} {' · '.join(map(_link, links))}</dd>"
        for name, text, links in items
    )
    return f'<dl class="ed-entries">{"".join(pairs)}</dl>'


def workings(findings: Findings) -> str:
    """The steps, assumptions and sources, then the terms that the page uses."""
    words = " ".join(glossary.prose_of(findings))
    sections = (
        _list("Steps", map(escape, findings.steps), "ol"),
        _list("Assumptions", map(escape, findings.assumptions)),
        _list("Sources", map(_link, findings.sources)),
        _list("Terms", map(_definition, glossary.terms_in(words))),
    )
    return f'<div class="ed-workings">{"".join(sections)}</div>'


def bullets(heading: str, items: Iterable[str]) -> str:
    return f'<div class="ed-workings">{_list(heading, map(escape, items))}</div>'


def all_terms() -> str:
    return f'<div class="ed-workings">{_list("Terms", map(_definition, glossary.TERMS))}</div>'


def menu_heading(text: str) -> str:
    return paragraph(text, "ed-menu-heading")


def scenario_summary(scenario: Scenario) -> str:
    return f'<div class="ed-summary">{menu_heading("Current scenario")}{named(scenario)}</div>'


def named(scenario: Scenario) -> str:
    promise = scenario.guarantee
    epsilon, delta = number(promise.epsilon), number(promise.delta)
    return titled(scenario.name, f"ε = {epsilon} for each {promise.unit}, δ\xa0=\xa0{delta}")


def _icon(status: Status) -> str:
    return f'<span class="ed-icon" data-icon="{_ICONS[status]}" aria-hidden="true"></span>'


def _caution(inner: str) -> str:
    return f'<p class="ed-caution ed-marginal">{_icon(Status.MARGINAL)}<span>{inner}</span></p>'


def _link(source: Source) -> str:
    if not source.url:
        return escape(source.citation)
    address = f'href="{escape(source.url)}" target="_blank" rel="noreferrer"'
    return f"<a {address}>{escape(source.citation)}</a>"


def _cell(cell: Cell) -> str:
    if isinstance(cell, Source):
        return _link(cell)
    if isinstance(cell, str):
        return escape(cell)
    if isinstance(cell, Noted):
        return escape(cell.text) + (hint(cell.note) if cell.note else "")
    return f'<span class="ed-badge ed-{cell.status}">{_icon(cell.status)}{escape(cell.text)}</span>'


def _list(heading: str, items: Iterable[str], tag: str = "ul") -> str:
    inner = "".join(f"<li>{item}</li>" for item in items)
    return f"{paragraph(heading, 'ed-strong')}<{tag}>{inner}</{tag}>" if inner else ""


def _definition(term: str) -> str:
    return f"<strong>{term}</strong>: {escape(glossary.TERMS[term])}"


def _explained(text: str, seen: set[str]) -> str:
    """Escaped text in which each glossary term not yet `seen` carries its meaning."""

    def explain(match: re.Match[str]) -> str:
        term = glossary.term_of(match)
        if term is None or term in seen:
            return match[0]
        seen.add(term)
        meaning = escape(glossary.TERMS[term])
        return f'<span class="ed-term" tabindex="0" data-meaning="{meaning}">{match[0]}</span>'

    return glossary.PATTERN.sub(explain, escape(text)).replace(" = ", "\xa0=\xa0")
