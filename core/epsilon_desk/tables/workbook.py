"""An Excel workbook, from bytes to the cells of one sheet."""

from itertools import islice

from epsilon_desk.foundation.errors import EpsilonDeskError, FormatError
from epsilon_desk.foundation.wording import listed, quoted
from epsilon_desk.tables import limits
from epsilon_desk.tables.cells import Grid
from epsilon_desk.tables.questions import Dialogue, Question
from epsilon_desk.tables.worksheet import grid_of
from epsilon_desk.tables.xlsx import Sheet, Workbook


def read_workbook(data: bytes, dialogue: Dialogue) -> Grid:
    try:
        return grid_of(_chosen_sheet(Workbook(data), dialogue), dialogue)
    except EpsilonDeskError:
        raise
    except Exception:  # Zip, XML and numbers each fail in their own ways, and may quote a cell.
        raise FormatError("The workbook is damaged. Open it in Excel and save it again.") from None


def _chosen_sheet(book: Workbook, dialogue: Dialogue) -> Sheet:
    filled = {each.name: each for each in book.sheets if any(each.rows())}
    if not filled:
        raise FormatError("Every sheet of the workbook is empty.")
    name = max(filled.values(), key=lambda each: (each.state == "visible", _is_table(each))).name
    if len(filled) > 1:
        text = f"The workbook has the sheets {listed([quoted(each) for each in filled])}."
        dialogue.ask(Question("sheet", text, {each: each for each in filled}, name))
    wanted = dialogue.declared("sheet") or name
    for name, sheet in filled.items():
        if name.strip().casefold() == wanted.strip().casefold():
            dialogue.notes.append(f"Read from the sheet {quoted(name)}, hidden rows included.")
            return sheet
    choices = listed([quoted(each) for each in filled], "or")
    raise FormatError(f"No sheet with cells is called {quoted(wanted)}. Choose {choices}.")


def _is_table(sheet: Sheet) -> bool:
    """As a cover or a page of instructions is not."""
    return sum(len(cells) > 1 for _, cells in islice(sheet.rows(), limits.OPENING_ROWS)) > 1
