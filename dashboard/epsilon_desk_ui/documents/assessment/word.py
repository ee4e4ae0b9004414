"""The assessment as a Word file, in named styles so that it can be restyled or pasted elsewhere."""

import io
from collections.abc import Mapping, Sequence

from docx.document import Document
from docx.enum.text import WD_COLOR_INDEX
from docx.oxml import OxmlElement
from docx.shared import Mm, RGBColor
from docx.table import Table
from docx.text.paragraph import Paragraph
from docx.text.run import Run

from epsilon_desk.checks.statements import Finding
from epsilon_desk.foundation.direction import contained
from epsilon_desk.foundation.findings import Highlight, Source, Status
from epsilon_desk.foundation.plot import Plot
from epsilon_desk.scenarios.own_work import not_hers
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk.sign_off.listings import Listing, cut
from epsilon_desk.sign_off.record import Record
from epsilon_desk_ui.documents import pictures
from epsilon_desk_ui.documents.assessment.evidence import Evidence
from epsilon_desk_ui.documents.assessment.points import sections
from epsilon_desk_ui.documents.assessment.residual import residual_risk
from epsilon_desk_ui.documents.assessment.styles import FAINT, blank, xml_safe
from epsilon_desk_ui.documents.blocks import Assumption, Block, Reply, Section, runs
from epsilon_desk_ui.documents.draft import draft_notice
from epsilon_desk_ui.documents.provenance import (
    ABOUT_THE_LINK,
    BASES,
    NO_LEGAL_FINDING,
    ONLY_A_PLAN,
    Provenance,
    scope,
    title_of,
)
from epsilon_desk_ui.documents.record import front, lists

TITLE = "Impact assessment: the privacy technique"
GAP = "To be completed"
_ABOUT_THE_LIST = (
    "The ten numbered points are Epsilon Desk's own list of what a statement of a guarantee "
    "should contain. It draws on the December 2023 draft of NIST SP 800-226 and on summaries of "
    "“How to DP-fy ML” (Ponomareva et al., 2023). It is not a NIST form."
)
_TONES = {
    Status.PASS: "17734B",
    Status.MARGINAL: "8A5600",
    Status.FAIL: "B3322C",
    Status.UNKNOWN: FAINT,
}
_MOST_NAMED, _MOST_NAMED_BEFORE_A_RECORD = 100, 4
_LONGEST_SUBJECT = 120
_MM_IN_A_TENTH = 17
_SIGNERS = ("Prepared by", "Privacy officer", "Approved by")


def impact_assessment(
    scenario: Scenario, provenance: Provenance, record: Record | None = None
) -> bytes:
    """With a `record`, that is what is signed, and all else is its appendix."""
    draft = draft_notice(
        [not_hers(scenario, scenario.checks)],
        has_questions=bool(scenario.checks or record),
        most_named=_MOST_NAMED_BEFORE_A_RECORD if record else _MOST_NAMED,
    )
    title = f"Draft {TITLE.lower()}" if draft else TITLE
    subject = cut(record.title, _LONGEST_SUBJECT) if record else title_of(scenario)
    document = blank(title, subject, provenance)
    _paragraph(document, title, "Title")
    _paragraph(document, subject, "Subtitle")
    _paragraph(document, f"{provenance} · Seal {record.seal}" if record else str(provenance))
    _what_is_unfinished(document, scenario, draft)
    if record:
        _sections(document, front(record, scenario))
        if not draft:
            _sign_off(document)
        _paragraph(document, "Appendix", "Title").paragraph_format.page_break_before = True
        _sections(document, lists(record))
    else:
        _paragraph(document, f"{ONLY_A_PLAN} {scope(scenario.checks)}".strip())
    _points(document, Evidence(scenario, record), provenance)
    if not (draft or record):
        _sign_off(document)
    content = io.BytesIO()
    document.save(content)
    return content.getvalue()


def _what_is_unfinished(document: Document, scenario: Scenario, draft: str) -> None:
    if draft:
        _flagged(document, f"Draft, not for signing. {draft}")
    asked = len(scenario.answers.fields())
    if gaps := asked - scenario.answers.given:
        summary = (
            f"Not ready to sign: {gaps} of {asked} questions still to be answered, marked in "
            "yellow. Delete this line once none is left."
        )
        _flagged(document, summary)


def _points(document: Document, evidence: Evidence, provenance: Provenance) -> None:
    key = " ".join(f"{basis.capitalize()}: {meaning}." for basis, meaning in BASES.items())
    _paragraph(document, f"{_ABOUT_THE_LIST} {NO_LEGAL_FINDING}", "Fine print")
    _paragraph(document, f"The tables give each number's basis. {key}", "Fine print")
    _sections(document, sections(evidence))
    if evidence.scenario.checks or not evidence.record:
        _paragraph(document, "To reproduce the figures", "Heading 1")
        _paragraph(
            document, f"{ABOUT_THE_LINK} It holds neither the written answers nor the ledger."
        )
        # As text: Word cannot follow a link of this length.
        _paragraph(document, provenance.link(evidence.scenario), "Link")
    _sections(document, [residual_risk(evidence)])


def _flagged(document: Document, text: str) -> None:
    _run(document.add_paragraph(), text).font.highlight_color = WD_COLOR_INDEX.YELLOW


def _sections(document: Document, parts: Sequence[Section]) -> None:
    for section in parts:
        _paragraph(document, section.title, "Heading 1")
        for _, blocks in runs(section.blocks):
            if lines := [each for each in blocks if isinstance(each, Highlight)]:
                _figures(document, lines)
            else:
                for block in blocks:
                    _block(document, block)


def _block(document: Document, block: Block) -> None:
    match block:
        case Finding():
            _finding(document, block)
        case Reply(question, text, hint):
            _paragraph(document, question, "Heading 2")
            reply = _run(_styled(document.add_paragraph(), "Answer"), text or f"[{GAP}. {hint}]")
            reply.font.highlight_color = None if text else WD_COLOR_INDEX.YELLOW
        case Assumption(text):
            _paragraph(document, f"Assumed: {text}", "Fine print")
        case Source(citation, url):
            _paragraph(document, f"Published: {citation} {url}".strip(), "Fine print")
        case Plot():
            picture = document.add_picture(io.BytesIO(pictures.png(block)), width=Mm(140))
            picture._inline.docPr.set("descr", block.description)
            document.paragraphs[-1].paragraph_format.keep_with_next = True
            _paragraph(document, f"{block.description} Drawn from the figures above.", "Caption")
        case Listing():
            _listing(document, block)
        case str():
            _paragraph(document, block)


def _finding(document: Document, finding: Finding) -> None:
    question, verdict, cautions = finding
    if question:
        _paragraph(document, question, "Heading 2")
    paragraph = document.add_paragraph()
    _run(paragraph, f"{verdict.label}. ", _TONES[verdict.status], bold=True)
    _run(paragraph, verdict.sentence)
    for caution in cautions:
        paragraph = _styled(document.add_paragraph(), "List Bullet")
        _run(paragraph, "Caution: ", _TONES[Status.MARGINAL], bold=True)
        _run(paragraph, caution)


def _listing(document: Document, listing: Listing) -> None:
    table = _table(document, {name: _MM_IN_A_TENTH * each for name, each in listing.widths.items()})
    for row in listing.rows:
        for paragraph, text in zip(_row(table), row, strict=True):
            _run(paragraph, text)
    _styled(document.add_paragraph(), "Table text")


def _figures(document: Document, lines: Sequence[Highlight]) -> None:
    table = _table(document, {"Item": 62, "Value": 84, "Basis": 24})
    for line in lines:
        item, value, basis = _row(table)
        _run(item, line.label)
        _run(value, line.value)
        if line.note:
            _run(value, f" ({line.note.removesuffix('.')})", FAINT)
        _run(basis, line.basis, FAINT)
    _styled(document.add_paragraph(), "Table text")  # A table has no space after it of its own.


def _sign_off(document: Document) -> None:
    document.paragraphs[-1].paragraph_format.keep_with_next = True  # Never a bare page to sign.
    _paragraph(document, "Sign-off", "Heading 1")
    table = _table(document, {"Role": 34, "Name": 52, "Date": 30, "Signature": 54})
    for signer in _SIGNERS:
        _run(_row(table)[0], signer)
        table.rows[-1].height = Mm(13)
    for row in table.rows[:-1]:
        row.cells[0].paragraphs[0].paragraph_format.keep_with_next = True


def _table(document: Document, widths: Mapping[str, float]) -> Table:
    """`widths` are in mm, by heading."""
    table: Table = document.add_table(0, len(widths), "Table Grid")
    table.autofit = False
    for column, width in zip(table.columns, widths.values(), strict=True):
        column.width = Mm(width)
    for paragraph, heading in zip(_row(table, "w:tblHeader"), widths, strict=True):
        _run(paragraph, heading, bold=True)
        paragraph.paragraph_format.keep_with_next = True
    return table


def _row(table: Table, *properties: str) -> list[Paragraph]:
    row = table.add_row()  # type: ignore[no-untyped-call]
    row._tr.get_or_add_trPr().extend(map(OxmlElement, ("w:cantSplit", *properties)))
    return [_styled(cell.paragraphs[0], "Table text") for cell in row.cells]


def _paragraph(document: Document, text: str, style: str = "Normal") -> Paragraph:
    _run(paragraph := _styled(document.add_paragraph(), style), text)
    return paragraph


def _styled(paragraph: Paragraph, style: str) -> Paragraph:
    paragraph._p.style = style.replace(" ", "")  # By id: the library's search by name is slow.
    return paragraph


def _run(paragraph: Paragraph, text: str, color: str = "", *, bold: bool = False) -> Run:
    run = paragraph.add_run(contained(xml_safe(text)))
    run.bold = bold or None
    if color:
        run.font.color.rgb = RGBColor.from_string(color)
    return run
