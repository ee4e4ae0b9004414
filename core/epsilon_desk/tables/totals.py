"""Which rows are totals or remarks.

Among people, a row is left out for what its own cells say, so that nobody's row decides another's
fate. Arithmetic on the other rows then decides only whether to ask first.
"""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from epsilon_desk.foundation.wording import rows_text
from epsilon_desk.tables import labels as words
from epsilon_desk.tables.arrays import Mask, last_true
from epsilon_desk.tables.cells import Grid
from epsilon_desk.tables.labels import Labels
from epsilon_desk.tables.questions import KEEPING, Question
from epsilon_desk.tables.sums import aggregating, chained_sums


class Contents(Enum):
    """What the rows of a table are."""

    PEOPLE = auto()
    # Spends, say. Nothing about them is secret, so each may be judged by the others.
    ITEMS = auto()
    UNKNOWN = auto()


@dataclass(frozen=True)
class TotalRows:
    labelled: Mask
    # Those of them that could be nothing else.
    sure: Mask
    # Whether the arithmetic bears out the rest.
    is_clear: bool
    # Not labelled, and yet they add up.
    suspects: Mask

    def question(self, grid: Grid) -> Question:
        if self.is_clear:
            labelled = rows_text(grid.row_numbers[self.labelled])
            return Question("totals", f"Totals or a remark in {labelled}.", KEEPING)
        clear = rows_text(grid.row_numbers[self.sure])
        unclear = rows_text(grid.row_numbers[self.labelled & ~self.sure])
        text = f"There is a word such as “Total” in {unclear}, which may be data or a total."
        if not self.sure.any():
            return Question("totals", text, KEEPING)
        options = {"clear-only": f"Leave out only {clear}", "leave-out": "Leave out all"}
        return Question(
            "totals", f"Totals or a remark in {clear}. {text}", options | {"keep": "Keep all"}
        )


def find_totals(labels: Labels, contents: Contents) -> TotalRows:
    grid, certain = labels.grid, labels.is_no_record
    exact = labels.any_says_total | labels.first_says(words.OTHER_WORDS_FOR_TOTAL)
    starts, ends = (
        labels.first_says(each) | labels.identifier_says(each)
        for each in (words.STARTS_WITH_TOTAL, words.ENDS_WITH_TOTAL)
    )
    is_record = labels.is_body & ~exact & ~certain
    loose_sums = _loosely_labelled_sums(labels, starts | ends, is_record)
    if not (exact | starts | ends | loose_sums | labels.first_says(words.MEAN)).any():
        return TotalRows(certain, certain, True, _unlabelled(labels, is_record, contents))
    is_record &= ~loose_sums
    unnamed = exact & ~labels.is_named
    is_settled = contents is Contents.PEOPLE and not (unnamed & ~labels.is_surely_total).any()
    sums = loose_sums if is_settled else loose_sums | aggregating(grid, unnamed, is_record)
    if contents is Contents.PEOPLE:
        beside_gaps = (starts | labels.first_says("(?i:average|mean):?")) & labels.has_gaps
        as_name = labels.identifier_says(words.STARTS_WITH_TOTAL)
        labelled = certain | (exact | ends | beside_gaps | as_name) & ~labels.is_named
        sure = labelled & (certain | labels.is_surely_total)
        is_clear = not (labelled & ~sure & ~sums).any()
    else:
        at_the_end = starts & labels.has_gaps & _last_of(labels.is_body)
        labelled = certain | (exact | at_the_end | loose_sums) & ~labels.is_named
        # A spend may well be called "Sum", and by chance cost what those above it did.
        is_no_spend = labels.any_says_total | starts | labels.has_gaps
        sure = labelled & (certain | exact & sums & is_no_spend)
        is_clear = not (labelled & ~sure).any()
    named = exact & ~labelled
    named_sums = aggregating(grid, named, is_record)
    suspects = loose_sums & ~labelled | named_sums & _mostly(named_sums, named)
    suspects |= _unlabelled(labels, is_record & ~labelled, contents)
    return TotalRows(labelled, sure, is_clear, suspects)


def _loosely_labelled_sums(labels: Labels, has_total: Mask, is_record: Mask) -> Mask:
    means, counts = (labels.first_says(each) & is_record for each in (words.MEAN, words.COUNT))
    sums = (has_total | labels.first_says(words.MAYBE_TOTAL)) & is_record & ~means & ~counts
    if not (loose := sums | means | counts).any():
        return loose
    grid, others = labels.grid, is_record & ~loose
    found = _pattern_of_sums(grid, sums, others)
    # A grand total also covers the records that only seem to be totals.
    is_summed = is_record & ~means & ~counts & ~found
    found |= aggregating(grid, sums & _last_of(is_summed), is_summed, fewest=2)
    found |= aggregating(grid, means, others, "mean", fewest=2)
    found |= aggregating(grid, counts, others, "count", fewest=2)
    # One of many people in "Total Rewards" may add up by chance, so each label is judged whole.
    label = np.asarray(labels.first.filter(loose).combine_chunks().dictionary_encode().indices)
    found[loose] &= (2 * np.bincount(label, found[loose]) > np.bincount(label))[label]
    return found


def _unlabelled(labels: Labels, is_record: Mask, contents: Contents) -> Mask:
    """Those that seem to sum up others, under no label that says so."""
    found = _nameless_sums(labels, is_record) | chained_sums(labels.grid, is_record)
    return found | _closing_statistics(labels, is_record) if contents is Contents.PEOPLE else found


def _closing_statistics(labels: Labels, is_record: Mask) -> Mask:
    """Such as "Median", if no record follows the first of them."""
    found = labels.first_says(words.STATISTIC) & is_record
    if not found.any() or (is_record & ~found)[found.argmax() :].any():
        return np.zeros_like(found)
    return found & ~labels.is_named


def _nameless_sums(labels: Labels, is_record: Mask) -> Mask:
    """Subtotals with no label. The last row alone has a question of its own."""
    rows = labels.is_nameless & is_record
    if not rows.any() or not (rows & ~_last_of(is_record)).any():
        return np.zeros_like(rows)
    found = _pattern_of_sums(labels.grid, rows, is_record)
    return found & _mostly(found, rows)


def _pattern_of_sums(grid: Grid, rows: Mask, is_record: Mask) -> Mask:
    """To equal a single record proves nothing, unless another of the `rows` sums several."""
    if aggregating(grid, rows, is_record, fewest=2).any():
        return aggregating(grid, rows, is_record)
    return np.zeros_like(rows)


def _mostly(found: Mask, among: Mask) -> bool:
    return not among.any() or bool(2 * np.count_nonzero(found & among) > np.count_nonzero(among))


def _last_of(rows: Mask) -> Mask:
    is_last = np.zeros_like(rows)
    is_last[last_true(rows, 1)] = True
    return is_last
