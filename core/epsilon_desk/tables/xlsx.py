"""The parts of an .xlsx file, in either of its dialects (ECMA-376, Transitional and Strict).

openpyxl cannot serve: it reads no Strict file, fills the space between distant cells, and while
streaming tells neither merged cells nor a formula together with its value.
"""

import io
import posixpath
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils.cell import column_index_from_string, range_boundaries
from openpyxl.utils.escape import unescape

from epsilon_desk.foundation.errors import FormatError
from epsilon_desk.tables import limits
from epsilon_desk.tables.dates import EXCEL_DAY_ZERO

_MAC_DAY_ZERO = datetime(1904, 1, 1)
# Built into Excel's East Asian and Thai editions, and so never spelled out in the file.
_FORMATS = {
    **dict.fromkeys([*range(27, 37), *range(50, 59), *range(71, 82)], "yyyy-mm-dd"),
    **dict.fromkeys([32, 33, 75, 76], "h:mm:ss"),
    **BUILTIN_FORMATS,
}
_TRUE = ("1", "true")


class Cell(NamedTuple):
    column: int
    # "n" a number, "b" true or false, "e" an error, "d" a date in ISO 8601, and the rest text.
    kind: str
    value: str | None
    style: int
    # None unless it has one. Empty where it shares another cell's.
    formula: str | None


class Area(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def of(cls, reference: str) -> "Area":
        left, top, right, bottom = range_boundaries(reference)
        return cls(left or 1, top or 1, right or 2**14, bottom or 2**20)


@dataclass(frozen=True)
class ListObject:
    """What Excel's menus call a table."""

    area: Area
    has_headings: bool
    total_rows: range


class Workbook:
    def __init__(self, data: bytes) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        members = self._archive.infolist()
        parts = [each.filename for each in members if each.filename.endswith("workbook.xml")]
        if not parts:
            raise FormatError(
                "This is a zip archive or another program's document. Save the table as CSV or "
                ".xlsx."
            )
        # The stated sizes can be trusted: zipfile stops reading a member at its own.
        limits.check_bytes(sum(each.file_size for each in members))
        self._part = min(parts, key=len)
        self._root = self.parsed(self._part)

    @property
    def sheets(self) -> list["Sheet"]:
        parts = self.related(self._part, "worksheet")
        return [
            Sheet(self, unescape(each.attrib["name"]), part, each.get("state", "visible"))
            for each in self._root.iterfind("{*}sheets/{*}sheet")
            for key, value in each.items()
            if key.endswith("}id") and (part := parts.get(value))
        ]

    @property
    def day_zero(self) -> datetime:
        return _MAC_DAY_ZERO if self._setting("workbookPr", "date1904") in _TRUE else EXCEL_DAY_ZERO

    @property
    def needs_calculating(self) -> bool:
        """As a program says that wrote formulas without working them out."""
        return (
            self._setting("calcPr", "fullCalcOnLoad") in _TRUE
            or self._setting("calcPr", "calcCompleted") in ("0", "false")
            or self._setting("calcPr", "calcOnSave") in ("0", "false")
        )

    @cached_property
    def formats(self) -> list[str]:
        """The number format of each style."""
        found: list[str] = []
        for part in self.related(self._part, "styles").values():
            root = self.parsed(part)
            codes = _FORMATS | {
                int(each.attrib["numFmtId"]): each.get("formatCode", "")
                for each in root.iterfind("{*}numFmts/{*}numFmt")
            }
            styles = root.iterfind("{*}cellXfs/{*}xf")
            found += (codes.get(int(each.get("numFmtId", 0)), "") for each in styles)
        return found

    @cached_property
    def strings(self) -> list[str]:
        parts = self.related(self._part, "sharedStrings").values()
        return [_text(each) for part in parts for _, each in self.streamed(part, "si")]

    def related(self, part: str, kind: str) -> dict[str, str]:
        """The parts of one kind that `part` refers to, by the ids that it uses."""
        folder, name = posixpath.split(part)
        if (index := posixpath.join(folder, "_rels", f"{name}.rels")) not in self._names:
            return {}
        paths = {
            each.attrib["Id"]: posixpath.normpath(
                posixpath.join("/", folder, each.attrib["Target"])
            )
            for each in self.parsed(index)
            if each.get("Type", "").endswith(f"/{kind}")
        }
        return {key: path[1:] for key, path in paths.items() if path[1:] in self._names}

    def parsed(self, part: str) -> Element:
        return ElementTree.fromstring(self._archive.read(part))

    def streamed(self, part: str, *names: str) -> Iterator[tuple[str, Element]]:
        """The elements with these names. Each is emptied once the next is asked for."""
        with self._archive.open(part) as stream:
            wanted: dict[str, str] = {}
            for event, found in ElementTree.iterparse(stream, ("start-ns", "end")):
                if event == "start-ns":
                    wanted |= {f"{{{found[1]}}}{name}": name for name in names}
                elif name := wanted.get(found.tag):
                    yield name, found
                    found.clear()

    @cached_property
    def _names(self) -> set[str]:
        return set(self._archive.namelist())

    def _setting(self, element: str, attribute: str) -> str | None:
        found = self._root.find(f"{{*}}{element}")
        return None if found is None else found.get(attribute)


@dataclass
class Sheet:
    """`merges` and `filtered` follow the cells in the file, so `rows` fills them in last."""

    book: Workbook
    name: str
    part: str
    state: str
    merges: list[Area] = field(default_factory=list)
    filtered: Area | None = None

    def rows(self) -> Iterator[tuple[int, list[Cell]]]:
        """The number and cells of each row. What holds nothing is left out."""
        number, self.merges = 0, []
        for name, element in self.book.streamed(self.part, "row", "mergeCell", "autoFilter"):
            if name == "row":
                number = int(float(element.get("r", number + 1)))
                if cells := list(self._cells(element)):
                    yield number, cells
            elif name == "mergeCell":
                self.merges.append(Area.of(element.attrib["ref"]))
            elif "ref" in element.attrib:
                self.filtered = Area.of(element.attrib["ref"])

    @property
    def tables(self) -> list[ListObject]:
        found = []
        for part in self.book.related(self.part, "table").values():
            table = self.book.parsed(part)
            area, totals = Area.of(table.attrib["ref"]), int(table.get("totalsRowCount", 0))
            total_rows = range(area.bottom, area.bottom - min(totals, 1), -1)
            found.append(ListObject(area, table.get("headerRowCount") != "0", total_rows))
        return found

    def _cells(self, row: Element) -> Iterator[Cell]:
        column, space = 0, row.tag.removesuffix("row")
        value_tag, formula_tag, inline_tag = f"{space}v", f"{space}f", f"{space}is"
        for cell in row:
            letters = cell.get("r", "").rstrip("0123456789")
            column = column_index_from_string(letters) if letters else column + 1
            kind, value = cell.get("t", "n"), cell.findtext(value_tag) or None
            if kind == "s" and value:
                value = self.book.strings[int(value)]
            elif (inline := cell.find(inline_tag)) is not None:
                kind, value = "inlineStr", _text(inline)
            elif kind == "str" and value:
                value = _unescaped(value)
            formula = cell.findtext(formula_tag)
            if value or formula is not None:
                yield Cell(column, kind, value, int(cell.get("s") or 0), formula)


def _text(string: Element) -> str:
    """Its runs together, without the guides to pronunciation that stand beside them."""
    runs = (part for each in string for part in (each if each.tag.endswith("}r") else [each]))
    return _unescaped("".join(each.text or "" for each in runs if each.tag.endswith("}t")))


def _unescaped(text: str) -> str:
    """_x000D_ is a carriage return. An emoji may be two such codes, which have to be joined."""
    if "_x" not in text:
        return text
    return str(unescape(text)).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
