"""Whether the rows fall into the listed groups as the plan means them to."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from epsilon_desk.foundation.wording import listed, quoted, rows_text
from epsilon_desk.release.groups import NONE, Places, groups_of, nearly_listed
from epsilon_desk.release.look.asking import go_on, share
from epsilon_desk.release.plan import OTHERS, Grouping, Plan
from epsilon_desk.tables.arrays import as_mask
from epsilon_desk.tables.missing import present_words
from epsilon_desk.tables.questions import Question
from epsilon_desk.tables.records import Records

_MOST_COMPARED = 5000
_NAMED = 8


def questions_about_groups(
    records: Records, plan: Plan, grouping: Grouping, listed_at: Places
) -> Iterator[Question]:
    cells, column = records.column(grouping.column).text, quoted(grouping.column)
    # Asked again once the answer is "the same", since the list may have changed.
    strictly = plan.model_copy(update={"similar_groups": "different"})
    places = listed_at if plan == strictly else groups_of(cells, grouping, strictly)
    unlisted = present_words(cells.filter(places == NONE))
    names = unlisted.unique().drop_null()[:_MOST_COMPARED].to_pylist()
    near = {
        name: grouping.listed[place]
        for name, place in zip(names, nearly_listed(names, grouping, plan), strict=True)
        if place != NONE
    }
    if near:
        pairs = [f"{quoted(name, 30)} is nearly {quoted(near[name], 30)}" for name in near]
        numbers = records.numbers[as_mask(pc.is_in(cells, pa.array(list(near))))]
        more = [f"{len(pairs) - _NAMED:,} more are alike"] if len(pairs) > _NAMED else []
        advice = "A name that is a group of its own belongs on your list." if len(near) > 1 else ""
        text = (
            f"In {column}, {listed(pairs[:_NAMED] + more)}: {rows_text(numbers)}. "
            f"{advice or 'If the slip is in your list, correct it there.'}"
        )
        apart = f"Count them as “{OTHERS}”" if grouping.has_others else "Leave them out"
        options = {"same": "Count them in the listed group", "different": apart}
        yield Question("similar_groups", text, options)
    if (listed_at == NONE).all():
        text = f"No row is in any listed group. Check the list against {column}."
        yield go_on("groups", text, "They are all empty")
    elif _is_outline(records, grouping):
        text = (
            f"{column} is empty in {share(cells.null_count, len(cells))} of the rows, as if each "
            "group were written only in its first row. If so, fill it down in the file."
        )
        yield go_on("groups", text, "Leave those rows out")


def _is_outline(records: Records, grouping: Grouping) -> bool:
    """As merged cells become when they are saved as CSV."""
    cells = records.column(grouping.column).text
    if not cells[0].is_valid or 2 * cells.null_count < len(cells):
        return False
    names = cells.drop_null()
    return not np.any(as_mask(pc.equal(names[1:], names[:-1])))
