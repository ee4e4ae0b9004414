"""HTML for the parts of a page that are only read. MarkupSafe escapes all that is not Markup.

Users' text never goes through Markdown, which would fetch images and typeset mathematics.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from epsilon_desk.foundation.direction import contained
from epsilon_desk.foundation.findings import Findings, Highlight, Source, Status, Verdict
from epsilon_desk_ui.framework import glossary
from epsilon_desk_ui.framework.escaping import Markup

BRAND = Markup('<p class="ed-brand"><span aria-hidden="true">ε</span>Epsilon Desk</p>')

_ICONS = {
    Status.PASS: "check_circle",
    Status.MARGINAL: "warning",
    Status.FAIL: "cancel",
    Status.UNKNOWN: "help",
}
_PLAIN_WORDS = re.compile(r"[^\W_](?:[^\W_]|[ ,.?()/%=+'’“”·×$€£¥-])*")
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


@dataclass(frozen=True)
class Quoted:
    """A table cell with someone's own words, and our remark on them."""

    words: str
    remark: str


Cell = str | Badge | Noted | Quoted | Source


def label(text: str) -> str:
    """Text for a widget's label, which Streamlit always reads as Markdown.

    Anything but plain words goes in a code span, since escapes do not stop automatic links.
    """
    if _PLAIN_WORDS.fullmatch(text) and not _STILL_MARKDOWN.search(text):
        return contained(text)
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {contained(text)} {fence}"


def joined(parts: Iterable[str]) -> Markup:
    return Markup().join(parts)


def block(inner: Markup, style: str) -> Markup:
    return Markup('<div class="{}">{}</div>').format(style, inner)


def live(name: str, inner: Markup) -> Markup:
    """A part of the page that a moving slider may replace."""
    return Markup('<div data-live="{}">{}</div>').format(name, inner)


def paragraph(text: str, style: str = "") -> Markup:
    return Markup('<p class="ed-text {}">{}</p>').format(style, text)


def lead(text: str) -> Markup:
    return explained(text, "ed-lead")


def explained(text: str, style: str = "ed-prose") -> Markup:
    """A paragraph whose terms carry their meanings."""
    return paragraph(_with_meanings(text, set()), style)


def hint(text: str) -> Markup:
    return paragraph(text, "ed-hint")


def help_line(text: str, live: str = "") -> Markup:
    """For just under a control. Named by `live`, it is a part that a moving slider may replace."""
    return Markup('<p class="ed-text ed-hint ed-help" data-live="{}">{}</p>').format(live, text)


def titled(title: str, detail: str) -> Markup:
    return paragraph(title, "ed-strong") + hint(detail)


def menu_heading(text: str) -> Markup:
    return paragraph(text, "ed-menu-heading")


def question(text: str) -> Markup:
    return Markup('<h2 class="ed-question">{}</h2>').format(text)


def section(title: str, detail: str = "") -> Markup:
    about = explained(detail, "ed-hint") if detail else ""
    return Markup('<h2 class="ed-section">{}</h2>{}').format(title, about)


def message(text: str, *, is_problem: bool) -> Markup:
    status, role = (Status.FAIL, "alert") if is_problem else (Status.PASS, "status")
    html = Markup('<p class="ed-message ed-{}" role="{}">{}<span>{}</span></p>')
    return html.format(status, role, _icon(status), text)


def caution(text: str) -> Markup:
    html = Markup('<p class="ed-caution ed-marginal">{}<span>{}</span></p>')
    return html.format(_icon(Status.MARGINAL), text)


def stamp(mark: str, text: str) -> Markup:
    return Markup('<p class="ed-hint ed-stamp"><b>{}</b> {}</p>').format(mark, text)


def badge(status: Status, text: str) -> Markup:
    return Markup('<span class="ed-badge ed-{}">{}{}</span>').format(status, _icon(status), text)


def threat(text: str, *, is_answered: bool) -> Markup:
    status, word = (Status.PASS, "reduced") if is_answered else (Status.MARGINAL, "open")
    html = Markup('<p class="ed-text ed-hint ed-threat ed-{}"><b>Threat {}:</b> {}</p>')
    return html.format(status, word, text)


def verdict(answer: Verdict, cautions: Iterable[str] = ()) -> Markup:
    seen: set[str] = set()
    sentence = _with_meanings(answer.sentence, seen)
    notes = joined(caution(_with_meanings(each, seen)) for each in cautions)
    return Markup(
        '<div class="ed-verdict ed-{}" role="status">{}'
        '<div><p class="ed-text"><strong>{}.</strong> {}</p>{}</div></div>'
    ).format(answer.status, _icon(answer.status), answer.label, sentence, notes)


def highlights(tiles: Iterable[Highlight]) -> Markup:
    seen: set[str] = set()
    html = Markup(
        '<div><dt>{}</dt><dd class="ed-figure">{}</dd><dd>{}</dd><dd><i>{}</i></dd></div>'
    )
    cells = (
        html.format(
            _with_meanings(tile.label, seen),
            tile.value,
            _with_meanings(tile.note, seen),
            tile.basis,
        )
        for tile in tiles
    )
    return Markup('<dl class="ed-highlights">{}</dl>').format(joined(cells))


def table(
    header: Sequence[str],
    rows: Iterable[Sequence[Cell]],
    *,
    numeric: Sequence[int] = (),
    marked: Sequence[bool] = (),
    own: Sequence[int] = (),
) -> Markup:
    """`numeric` lists the columns to align right, `own` the rows that are the user's own case.

    `marked` says which rows of a comparison differ.
    """

    def row(cells: Sequence[Cell], tag: str, style: str = "") -> Markup:
        html = Markup('<{0} class="{1}">{2}</{0}>')
        inner = (
            html.format(tag, "ed-number" if column in numeric else "", _cell(cell))
            for column, cell in enumerate(cells)
        )
        return Markup('<tr class="{}">{}</tr>').format(style, joined(inner))

    def style_of(index: int) -> str:
        if marked and marked[index]:
            return "ed-marked"
        return "ed-own" if index in own else ""

    body = joined(row(cells, "td", style_of(index)) for index, cells in enumerate(rows))
    return Markup(
        '<div class="{}" tabindex="0"><table><thead>{}</thead><tbody>{}</tbody></table></div>'
    ).format("ed-table ed-compared" if marked else "ed-table", row(header, "th"), body)


def entries(items: Iterable[tuple[str, str, Sequence[Source]]]) -> Markup:
    """Each item's name, with its text and then any links beside it."""
    seen: set[str] = set()
    pairs = (
        Markup("<dt>{}</dt><dd>{} {}</dd>").format(
            _with_meanings(name, seen),
            _with_meanings(text, seen),
            Markup(" · ").join(map(_link, links)),
        )
        for name, text, links in items
    )
    return Markup('<dl class="ed-entries">{}</dl>').format(joined(pairs))


def workings(findings: Findings) -> Markup:
    """The steps, assumptions and sources, then the terms that the page uses."""
    words = " ".join(glossary.prose_of(findings))
    sections = (
        _list("Steps", findings.steps, "ol"),
        _list("Assumptions", findings.assumptions),
        _list("Sources", map(_link, findings.sources)),
        _list("Terms", map(_definition, glossary.terms_in(words))),
    )
    return block(joined(sections), "ed-workings")


def bullets(heading: str, items: Iterable[str]) -> Markup:
    return block(_list(heading, items), "ed-workings")


def values(title: str, settings: Iterable[Highlight]) -> Markup:
    """A few settings in running text."""
    each = (Markup("<span>{}: <b>{}</b></span> ").format(s.label, s.value) for s in settings)
    return Markup('<p class="ed-hint ed-values"><strong>{}</strong> {}</p>').format(
        title, joined(each)
    )


def example_tags(paths: Iterable[str]) -> Markup:
    """A style that tags the label of each path's control. No widget has to be redrawn for it."""
    keys = (f'[class*="-{path.replace(".", "-")}-"]' for path in paths)
    return Markup(f'<style>.stMain :is({", ".join(keys)}) {{ --ed-tag: "example"; }}</style>')


def all_terms() -> Markup:
    return bullets("Terms", map(_definition, glossary.TERMS))


def _icon(status: Status) -> Markup:
    html = Markup('<span class="ed-icon" data-icon="{}" aria-hidden="true"></span>')
    return html.format(_ICONS[status])


def _link(source: Source) -> str:
    html = Markup('<a href="{}" target="_blank" rel="noreferrer">{}</a>')
    return html.format(source.url, source.citation) if source.url else source.citation


def _cell(cell: Cell) -> str:
    match cell:
        case Source():
            return _link(cell)
        case Noted(text, note):
            return joined([text, hint(note)]) if note else text
        case Quoted(words, remark):
            quotation = Markup('<code class="ed-quoted">{}</code>').format(words) if words else ""
            return joined([quotation, hint(remark) if remark else ""])
        case Badge(status, text):
            return badge(status, text)
    return cell


def _list(heading: str, items: Iterable[str], tag: str = "ul") -> Markup:
    if not (inner := joined(map(Markup("<li>{}</li>").format, items))):
        return Markup()
    return paragraph(heading, "ed-strong") + Markup("<{0}>{1}</{0}>").format(tag, inner)


def _definition(term: str) -> Markup:
    return Markup("<strong>{}</strong>: {}").format(term, glossary.TERMS[term])


def _with_meanings(text: str, seen: set[str]) -> Markup:
    """Each glossary term that is not yet `seen` carries its meaning."""
    html = Markup('<span class="ed-term" tabindex="0" data-meaning="{}">{}</span>')
    parts, end = [], 0
    for match in glossary.PATTERN.finditer(text):
        if (term := glossary.term_of(match)) and term not in seen:
            seen.add(term)
            parts += [text[end : match.start()], html.format(glossary.TERMS[term], match[0])]
            end = match.end()
    return joined([*parts, text[end:]]).replace(" = ", "\xa0=\xa0")
