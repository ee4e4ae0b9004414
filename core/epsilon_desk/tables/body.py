"""The rows under the headings that are records."""

from dataclasses import dataclass
from itertools import chain

import numpy as np
import pyarrow.compute as pc

from epsilon_desk.foundation.errors import FormatError, InputError
from epsilon_desk.foundation.wording import counted, rows_text
from epsilon_desk.tables.arrays import Mask, as_mask, last_true
from epsilon_desk.tables.cells import Grid, Row
from epsilon_desk.tables.labels import Labels, repeated_headings
from epsilon_desk.tables.odd_rows import NO_ROWS, ends_with_record, odd_rows, skipping_question
from epsilon_desk.tables.questions import KEEPING, Dialogue, Question
from epsilon_desk.tables.sums import last_row_is_sum
from epsilon_desk.tables.totals import Contents, TotalRows, find_totals


@dataclass(frozen=True)
class _Body:
    """`is_kept` loses rows as the questions about them are answered."""

    grid: Grid
    is_kept: Mask
    contents: Contents
    dialogue: Dialogue

    def leave_out(self, rows: Mask, what: str) -> None:
        if rows.any():
            self.is_kept[rows] = False
            self.dialogue.notes.append(f"{what} {self._named(rows)}: left out.")

    def ask_about_totals(self, totals: TotalRows) -> None:
        if totals.labelled.any():
            unsure = totals.labelled & ~totals.sure
            self.dialogue.concerning["totals"] = self.grid.row_numbers[unsure].tolist()
            # A total holds everyone's data, so it would count each person, or each spend, twice.
            is_plain = totals.is_clear and self.contents is not Contents.UNKNOWN
            answer = self.dialogue.ask(
                totals.question(self.grid), "leave-out" if is_plain else None
            )
            if answer in ("leave-out", "clear-only"):
                rows = totals.labelled if answer == "leave-out" else totals.sure
                self.leave_out(rows, "Totals or a remark in")

    def ask_about_repeats(self, rows: Mask) -> None:
        if rows.any():
            text = f"The headings again in {self._named(rows)}."
            usual = "leave-out" if self.contents is Contents.PEOPLE else None
            if (
                self.dialogue.ask(Question("repeated_headings", text, KEEPING), usual)
                == "leave-out"
            ):
                self.leave_out(rows, "The headings again in")

    def ask_about_unlabelled(self, headings: Row, is_unlabelled: Mask, sums: Mask) -> None:
        """`sums` are the rows that add up although their labels do not make them totals."""
        numbers, named = self.grid.row_numbers, self.dialogue.declared("skip_rows")
        suspects = {} if named == NO_ROWS else odd_rows(self.grid, headings, is_unlabelled)
        is_odd = np.zeros_like(sums)
        if named is None:
            is_odd[np.searchsorted(numbers, [*chain(*suspects.values())])] = True
        is_last = self._ask_about_last_row(is_unlabelled & ~is_odd, sums, is_odd)
        if named != NO_ROWS and self.dialogue.declared("totals") != "keep":
            suspects["totals"] = numbers[sums & is_unlabelled & ~is_odd & ~is_last].tolist()
        if (question := skipping_question(suspects)) and named is None:
            self.dialogue.concerning["skip_rows"] = [*chain(*suspects.values())]
            self.dialogue.ask(question)
        elif question:
            self.dialogue.notes.append(f"Warning: {question.text} You did not name them.")

    def _ask_about_last_row(self, is_plain: Mask, sums: Mask, is_odd: Mask) -> Mask:
        """That row, if it was asked about."""
        is_last, is_declared = np.zeros_like(sums), self.dialogue.declared("last_row") is not None
        rows = last_true(self.is_kept & ~is_odd if is_declared else is_plain, 1)
        if not len(rows) or ((sums & is_plain)[: rows[0]].any() and not is_declared):
            return is_last
        is_sum = sums[rows[-1]] or last_row_is_sum(self.grid, is_plain)
        if is_declared or is_sum:
            is_last[rows[-1]] = True
            self.dialogue.concerning["last_row"] = self.grid.row_numbers[rows[-1:]].tolist()
            text = f"The last row, {self.grid.row_numbers[rows[-1]]:,}, may be a total."
            if self.dialogue.ask(Question("last_row", text, KEEPING)) == "leave-out":
                if self.contents is Contents.PEOPLE and not is_sum:
                    self._check_is_nobody(is_last)
                self.leave_out(is_last, "A total in")
        return is_last

    def _check_is_nobody(self, is_last: Mask) -> None:
        """Or else whoever comes last would decide whether the person before is counted."""
        if ends_with_record(self.grid, self.is_kept[: is_last.argmax() + 1]):
            raise InputError(
                f"You said to leave out the last row, but {self._named(is_last)} is like the "
                "others and does not add up. Keep it, or name it as a row to skip."
            )

    def _named(self, rows: Mask) -> str:
        return rows_text(self.grid.row_numbers[rows])


def kept_rows(
    grid: Grid, headings: Row, after: int, is_skipped: Mask, contents: Contents, dialogue: Dialogue
) -> Mask:
    """`after` is the number of the last row of headings, or 0."""
    first = pc.coalesce(*(each.text for each in grid.columns))
    is_kept = as_mask(first.is_valid())
    is_kept[: np.searchsorted(grid.row_numbers, after, "right")] = False
    last = grid.row_numbers[-1 - is_kept[::-1].argmax()]
    if is_kept.any() and (gaps := int(last - after - np.count_nonzero(is_kept))):
        dialogue.notes.append(f"Skipped {counted(gaps, 'empty row')}.")
    body = _Body(grid, is_kept, contents, dialogue)
    body.leave_out(is_skipped & is_kept, "You named")
    is_repeat = repeated_headings(grid, headings, is_kept)
    totals = find_totals(Labels(grid, headings, first, is_kept & ~is_repeat), contents)
    is_unlabelled = is_kept & ~is_repeat & ~totals.labelled
    body.ask_about_totals(totals)
    body.ask_about_repeats(is_repeat)
    if after and grid.lengths:
        _check_lengths(grid, after, is_kept, dialogue)
    body.ask_about_unlabelled(headings, is_unlabelled, totals.suspects)
    return is_kept


def _check_lengths(grid: Grid, header_row: int, is_kept: Mask, dialogue: Dialogue) -> None:
    lengths = np.array(grid.lengths)
    width = lengths[header_row - 1]
    beyond = [as_mask(each.text.is_valid()) & is_kept for each in grid.columns[width:]]
    if len(long := np.flatnonzero(np.any(beyond, axis=0))):
        raise FormatError(
            f"There are more cells than the {width} headings in {rows_text(long + 1)}. A value "
            "that holds the sign between cells, such as 95,000, needs quotation marks."
        )
    needed = max(at for at, each in enumerate(grid.columns) if each.text[header_row - 1].is_valid)
    if len(short := np.flatnonzero(is_kept & (lengths <= needed))):
        dialogue.notes.append(
            f"There are fewer cells than headings in {rows_text(short + 1)}. Those at the end "
            "are taken as missing."
        )
