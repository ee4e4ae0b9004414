"""The assessment as a Word file, in named styles so that it can be restyled or pasted elsewhere."""

import io
from collections.abc import Sequence
from itertools import groupby

from docx.document import Document
from docx.enum.text import WD_COLOR_INDEX
from docx.oxml import OxmlElement
from docx.shared import Mm, RGBColor
from docx.table import Table
from docx.text.paragraph import Paragraph
from docx.text.run import Run

from epsilon_desk.checks.statements import Finding
from epsilon_desk.foundation.findings import Highlight, Source, Status
from epsilon_desk.foundation.plot import Plot
from epsilon_desk.ledger.model import LedgerResult
from epsilon_desk.scenarios.own_work import not_hers
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk_ui.documents import pictures
from epsilon_desk_ui.documents.assessment.blocks import Assumption, Block, Reply, Section
from epsilon_desk_ui.documents.assessment.evidence import Evidence
from epsilon_desk_ui.documents.assessment.points import sections
from epsilon_desk_ui.documents.assessment.residual import residual_risk
from epsilon_desk_ui.documents.assessment.styles import FAINT, blank, xml_safe
from epsilon_desk_ui.documents.draft import draft_notice
from epsilon_desk_ui.documents.provenance import (
    ABOUT_THE_LINK,
    BASES,
    NO_LEGAL_FINDING,
    Provenance,
    scope,
    title_of,
)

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
_MOST_NAMED = 100
_SIGNERS = ("Prepared by", "Privacy officer", "Approved by")


def impact_assessment(
    scenario: Scenario, provenance: Provenance, ledger: LedgerResult | None = None
) -> bytes:
    draft = draft_notice(
        [not_hers(scenario, scenario.checks)],
        has_questions=bool(scenario.checks or ledger),
        most_named=_MOST_NAMED,
    )
    title = f"Draft {TITLE.lower()}" if draft else TITLE
    evidence, document = Evidence(scenario, ledger), blank(title, title_of(scenario), provenance)
    _paragraph(document, title, "Title")
    _opening(document, scenario, provenance, draft)
    for section in sections(evidence):
        _section(document, section)
    _paragraph(document, "To reproduce the figures", "Heading 1")
    _paragraph(document, f"{ABOUT_THE_LINK} It holds neither the written answers nor the ledger.")
    # As text: Word cannot follow a link of this length.
    _paragraph(document, provenance.link(scenario), "Link")
    _section(document, residual_risk(evidence))
    if not draft:
        _sign_off(document)
    content = io.BytesIO()
    document.save(content)
    return content.getvalue()


def _opening(document: Document, scenario: Scenario, provenance: Provenance, draft: str) -> None:
    _paragraph(document, title_of(scenario), "Subtitle")
    _paragraph(document, str(provenance))
    if draft:
        _flagged(document, f"Draft, not for signing. {draft}")
    asked = len(scenario.answers.fields())
    if gaps := asked - scenario.answers.given:
        summary = (
            f"Not ready to sign: {gaps} of {asked} questions still to be answered, marked in "
            "yellow. Delete this line once none is left."
        )
        _flagged(document, summary)
    if limit := scope(scenario.checks):
        _paragraph(document, limit)
    key = " ".join(f"{basis.capitalize()}: {meaning}." for basis, meaning in BASES.items())
    _paragraph(document, f"{_ABOUT_THE_LIST} {NO_LEGAL_FINDING}", "Fine print")
    _paragraph(document, f"The tables give each number's basis. {key}", "Fine print")


def _flagged(document: Document, text: str) -> None:
    _run(document.add_paragraph(), text).font.highlight_color = WD_COLOR_INDEX.YELLOW


def _section(document: Document, section: Section) -> None:
    _paragraph(document, section.title, "Heading 1")
    for are_figures, run in groupby(section.blocks, lambda block: isinstance(block, Highlight)):
        blocks = list(run)
        if are_figures:
            _figures(document, [each for each in blocks if isinstance(each, Highlight)])
        else:
            for block in blocks:
                _block(document, block)


def _block(document: Document, block: Block) -> None:
    match block:
        case Finding(question, verdict, cautions):
            _paragraph(document, question, "Heading 2")
            paragraph = document.add_paragraph()
            _run(paragraph, f"{verdict.label}. ", _TONES[verdict.status], bold=True)
            _run(paragraph, verdict.sentence)
            for caution in cautions:
                paragraph = _styled(document.add_paragraph(), "List Bullet")
                _run(paragraph, "Caution: ", _TONES[Status.MARGINAL], bold=True)
                _run(paragraph, caution)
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
        case str():
            _paragraph(document, block)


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


def _table(document: Document, widths: dict[str, int]) -> Table:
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


def _paragraph(document: Document, text: str, style: str = "Normal") -> None:
    _run(_styled(document.add_paragraph(), style), text)


def _styled(paragraph: Paragraph, style: str) -> Paragraph:
    paragraph._p.style = style.replace(" ", "")  # By id: the library's search by name is slow.
    return paragraph


def _run(paragraph: Paragraph, text: str, color: str = "", *, bold: bool = False) -> Run:
    run = paragraph.add_run(xml_safe(text))
    run.bold = bold or None
    if color:
        run.font.color.rgb = RGBColor.from_string(color)
    return run
