"""An empty Word document in our own look."""

from datetime import UTC, datetime, time

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor

from epsilon_desk.foundation.direction import without_controls
from epsilon_desk_ui.documents.provenance import Provenance

FAINT = "56626E"
_TEAL, _INK, _RULE = "0B6A85", "000000", "C3CBD3"
# Size in points, colour, and the space before and after.
_STYLES = {
    "Normal": (10, _INK, 0, 6),
    "Title": (22, _TEAL, 0, 8),
    "Subtitle": (14, _INK, 0, 4),
    "Heading 1": (14, _TEAL, 16, 4),
    "Heading 2": (10.5, _INK, 8, 2),
    "Caption": (8.5, FAINT, 0, 8),
    "Answer": (10, _INK, 0, 6),
    "Fine print": (8.5, FAINT, 0, 3),
    "Table text": (9, _INK, 1.5, 1.5),
    "Link": (6, FAINT, 0, 6),
}


def blank(title: str, subject: str, provenance: Provenance) -> Document:
    """A4, and without the library's own name and dates."""
    document = docx.Document()
    page, facts = document.sections[0], document.core_properties
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(20)
    facts.title, facts.subject, facts.language = title, without_controls(xml_safe(subject)), "en-GB"
    facts.author = facts.last_modified_by = facts.comments = ""
    facts.created = facts.modified = datetime.combine(provenance.day, time(), UTC)
    _restyle(document)
    footer = page.footer.paragraphs[0]
    footer.style, footer.text = "Fine print", f"{provenance} · Page "
    footer._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))
    return document


def xml_safe(text: str) -> str:
    """Two code points count as text to us, but would make the file unreadable."""
    return text.replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")


def _restyle(document: Document) -> None:
    styles = document.styles
    for name, (size, color, before, after) in _STYLES.items():
        style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.element._remove_rPr()  # Or the template's theme would choose the font.
        font, spacing = style.font, style.paragraph_format
        font.name, font.size, font.bold = "Arial", Pt(size), name.startswith("Heading")
        font.color.rgb = RGBColor.from_string(color)
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(before), Pt(after), 1.1
    for border in styles["Table Grid"].element.xpath(".//w:tblBorders/*"):
        border.set(qn("w:color"), _RULE)
