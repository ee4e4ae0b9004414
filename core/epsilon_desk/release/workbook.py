"""A release as a workbook to publish: its tables, their intervals, and a note on the method."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence

from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from epsilon_desk.foundation.direction import without_controls
from epsilon_desk.foundation.wording import calendar_day, number, sentence_case
from epsilon_desk.release import wording
from epsilon_desk.release.explanation import labels_of
from epsilon_desk.release.export import flag_of
from epsilon_desk.release.figures import Released, Result, Subject
from epsilon_desk.release.pivot import Pivot
from epsilon_desk.release.plan import Plan

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_TITLE, _BOLD = Font("Calibri", 14, bold=True), Font("Calibri", 11, bold=True)
_FAINT = Font("Calibri", 11, italic=True, color="595959")
_SHADED = PatternFill("solid", fgColor="FCEFD4")
_RULED = Border(bottom=Side("thin"))
_RIGHT, _WRAPPED = Alignment(horizontal="right"), Alignment(wrap_text=True, vertical="top")
_HEADING_ROW = 4
_WIDEST = 45


def release_xlsx(
    released: Released, *, is_made_up: bool = False, blanks_small: bool = False
) -> bytes:
    plan, tables = released.release.plan_as_used, released.release.tables(blanks_small=blanks_small)
    book = Workbook()
    book.remove(book.worksheets[0])
    book.properties.creator = "Epsilon Desk"
    for subject, results in tables.items():
        sheet = book.create_sheet(sentence_case(subject.name))
        key = _key(results, blanks_small=blanks_small)
        notes = [
            *([wording.MADE_UP] if is_made_up else []),
            *([wording.about_gaps(plan)] if subject.is_gap else []),
            key,
        ]
        title = wording.title(plan, subject) + (" (%)" if subject.unit else "")
        if (purpose := released.entry.purpose) != wording.purpose(plan):
            title, notes = purpose, [f"{title}.", *notes]
        _lay_out(sheet, Pivot.of(plan, results), title, notes)
    _list_intervals(book.create_sheet("Intervals"), plan, tables)
    note = [*_note(released, is_made_up=is_made_up), *([wording.BLANKING] if blanks_small else [])]
    _explain(book.create_sheet("Method"), note)
    for sheet in book.worksheets:
        sheet.page_setup.fitToHeight = 0
        sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    book.save(content := io.BytesIO())
    return content.getvalue()


def _key(results: Sequence[Result], *, blanks_small: bool) -> str:
    small = "is left blank: it has" if blanks_small else "has"
    marks = {
        f"A figure marked * {small} too few rows to rely on.": any(
            each.is_small for each in results
        ),
        "– is a cell that is impossible, or has no figure.": any(map(_has_no_figure, results)),
    }
    return " ".join(["Figures hold noise, to protect people.", *filter(marks.__getitem__, marks)])


def _lay_out(sheet: Worksheet, pivot: Pivot, title: str, notes: Sequence[str]) -> None:
    results = [each for row in pivot.rows for each in row.results]
    down = [sentence_case(each) for each in pivot.down] or [""]
    across = pivot.across or (sentence_case(results[0].subject.name),)
    _put(sheet, 1, [title], _TITLE)
    _put(sheet, 2, [" ".join(notes[:-1])], _FAINT)
    _put(sheet, 3, notes[-1:], _FAINT)
    _put(sheet, _HEADING_ROW, [*down, *across], _BOLD)
    for column in range(1, len(down) + len(across) + 1):
        sheet.cell(_HEADING_ROW, column).border = _RULED
        if column > len(down):
            sheet.cell(_HEADING_ROW, column).alignment = _RIGHT
    digits = f"#,##0.{'0' * pivot.decimals}".rstrip(".")
    for row, (labels, own) in enumerate(pivot.rows, _HEADING_ROW + 1):
        _put(sheet, row, labels or ["Everyone"], _BOLD if "" in own[0].groups else None)
        for column, result in enumerate(own, len(down) + 1):
            _put_figure(sheet, row, column, result, digits)
    labels_down = zip(down, *(each.labels or ("Everyone",) for each in pivot.rows), strict=True)
    widest = max((f"{each.value or 0:,.0f}.00*" for each in results), key=len)
    _fit(sheet, [*labels_down, *((each, widest) for each in across)])
    sheet.freeze_panes = sheet.cell(_HEADING_ROW + 1, len(down) + 1).coordinate
    sheet.sheet_view.showGridLines = False
    sheet.print_title_rows = f"{_HEADING_ROW}:{_HEADING_ROW}"
    sheet.page_setup.orientation = "landscape" if pivot.across else "portrait"


def _put_figure(sheet: Worksheet, row: int, column: int, result: Result, digits: str) -> None:
    """A mark is part of the number's format, so that the cell stays a number."""
    shown = "–" if _has_no_figure(result) else "*" if result.value is None else result.value
    cell = sheet.cell(row, column, shown)
    cell.number_format = f'{digits}"*"' if result.is_small else f"{digits}_*"
    if isinstance(shown, str):
        cell.alignment = _RIGHT
    if result.is_small:
        cell.fill = _SHADED
    if "" in result.groups:
        cell.font = _BOLD


def _has_no_figure(result: Result) -> bool:
    return result.is_impossible or (result.value is None and not result.is_small)


def _list_intervals(sheet: Worksheet, plan: Plan, tables: dict[Subject, list[Result]]) -> None:
    has_bins = any(each.edges for each in plan.measures)
    groups = [*(each.column for each in plan.groupings), *(["Bin"] if has_bins else [])]
    headings = ["Figure", "Of", *groups, "Value", "95% from", "95% to", "Flag"]
    _put(sheet, 1, headings, _BOLD)
    results = (each for table in tables.values() for each in table)
    for row, each in enumerate(results, 2):
        labels = (*labels_of(each), "")[: len(groups)]
        about = (each.subject.name + (" (%)" if each.subject.unit else ""), each.column or "rows")
        _put(sheet, row, [*about, *labels, each.value, each.low, each.high, flag_of(each)])
    _fit(sheet, [(each, "median gap (%)") for each in headings])
    for cell in sheet[1][-4:-1]:
        cell.alignment = _RIGHT
    sheet.freeze_panes = "A2"


def _note(released: Released, *, is_made_up: bool) -> Iterator[str]:
    plan, unit = released.release.plan_as_used, released.budget.terms.unit
    delta = f" and δ (delta) = {number(plan.delta)}" if plan.delta else ""
    yield "How these figures protect people"
    if is_made_up:
        yield wording.MADE_UP
    yield (
        "Random noise was added to these figures, by a method called differential privacy. It "
        f"limits what they can reveal about any one {unit}, whatever else a reader knows. "
        "Large groups stay accurate, and small ones do not."
    )
    yield (
        f"For each {unit}, the whole release has a privacy loss of ε (epsilon) = "
        f"{number(plan.epsilon)}{delta}. Smaller is more private. It was made on "
        f"{calendar_day(released.entry.day)}, with noise from the OpenDP library."
    )
    yield (
        "The sheet “Intervals” gives a range for each figure. At least 95 times in 100, the "
        "figure without noise lies in its range. A difference that is smaller than those ranges "
        "may be noise."
    )
    yield from wording.statements(plan, unit)
    if released.seal and not is_made_up:
        yield f"The record of this release has the seal {released.seal}."


def _explain(sheet: Worksheet, paragraphs: Iterable[str]) -> None:
    for row, text in enumerate(paragraphs, 1):
        _put(sheet, row, [text], _TITLE if row == 1 else None)
        sheet.cell(row, 1).alignment = _WRAPPED
        sheet.row_dimensions[row].height = 15 * (len(text) // 95 + 1) + 9
    sheet.column_dimensions["A"].width = 100
    sheet.sheet_view.showGridLines = False


def _put(
    sheet: Worksheet, row: int, values: Iterable[str | float | None], font: Font | None = None
) -> None:
    for column, value in enumerate(values, 1):
        if isinstance(value, str) and value:
            # Or openpyxl would take "=…" for a formula, and "#N/A" for an error.
            cell = sheet.cell(row, column, _NOT_IN_XML.sub("\ufffd", without_controls(value)))
            cell.data_type = "s"
            if font:
                cell.font = font
        elif value not in (None, ""):
            sheet.cell(row, column, value)


def _fit(sheet: Worksheet, columns: Iterable[Iterable[str]]) -> None:
    for column, texts in enumerate(columns, 1):
        width = min(max(map(len, texts)) + 3, _WIDEST)
        sheet.column_dimensions[get_column_letter(column)].width = width
