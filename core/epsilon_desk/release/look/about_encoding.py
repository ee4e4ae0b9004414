"""Whether a guessed encoding matters to this release."""

import re
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from epsilon_desk.foundation.text import ENCODINGS, reread
from epsilon_desk.foundation.wording import quoted
from epsilon_desk.release.groups import NONE, groups_of
from epsilon_desk.release.plan import Plan
from epsilon_desk.release.values import values_in
from epsilon_desk.tables.cells import Cells
from epsilon_desk.tables.questions import Question
from epsilon_desk.tables.records import Records

_MOST_COMPARED = 200
# What Windows-1252 makes of Ł, ł, Ą, ą, Ż, ż, Ľ and ľ.
_SIGN_IN_A_WORD = re.compile(r"[£³¥¹¯¿¼¾][a-zà-ÿ]")


def questions_about_encoding(records: Records, plan: Plan) -> Iterator[Question]:
    """Only where another encoding would read more, or where the file mixes two."""
    guessed = records.guessed_encoding
    lists = {each.column: each for each in plan.groupings if each.kind == "groups"}
    for name in plan.columns():
        cells = records.column(name).text
        spellings = cells.filter(pc.invert(pc.string_is_ascii(cells))).unique()[:_MOST_COMPARED]
        if not len(spellings):
            continue
        readings = {
            each: [reread(cell, guessed, each) for cell in spellings.to_pylist()]
            for each in (guessed, *ENCODINGS)
        }
        understood = {each: _understood(texts, name, plan) for each, texts in readings.items()}
        best = max(understood, key=understood.__getitem__)
        # Hardly any other text is also valid as UTF-8.
        if any("\N{REPLACEMENT CHARACTER}" not in each for each in readings["utf-8"]):
            cause = "is partly UTF-8 and partly not. It is safest to save the file again as UTF-8"
            yield _question(guessed, "utf-8", f"{quoted(name)} {cause}.")
        elif best != guessed:
            # Only a listed group is quoted, since any other cell may be somebody's secret.
            pairs = zip(readings[best], readings[guessed], strict=True) if name in lists else ()
            examples = (
                f"It makes {quoted(wrong, 30)} of {quoted(right, 30)}."
                for right, wrong in pairs
                if right != wrong and _understood([right], name, plan)
            )
            cause = next(examples, f"More of {quoted(name)} can be read in another.")
            yield _question(guessed, best, cause)
        elif (
            name in lists
            and "groups" in plan.from_data
            and _SIGN_IN_A_WORD.search(" ".join(readings[guessed]))
        ):
            yield _question(
                guessed, "windows-1250", "The groups' names would be published garbled."
            )


def _question(guessed: str, other: str, cause: str) -> Question:
    options = {each: ENCODINGS.get(each, each) for each in (other, guessed)}
    text = f"Some letters may be misread. The file's encoding is a guess: {options[guessed]}."
    return Question("encoding", f"{text} {cause}", options)


def _understood(texts: list[str], name: str, plan: Plan) -> int:
    column = pa.chunked_array([texts], pa.string())
    for grouping in plan.groupings:
        if (grouping.column, grouping.kind) == (name, "groups"):
            return int((groups_of(column, grouping, plan) != NONE).sum())
    if name != plan.person:
        return int(np.isfinite(values_in(Cells(column, column), plan.decimal)).sum())
    return 0
