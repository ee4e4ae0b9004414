"""Whether one person could count as several, so that the true ε is a multiple of the charge."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from epsilon_desk.foundation.wording import quoted, rows_text
from epsilon_desk.release.cells import PlacedRows, person_keys
from epsilon_desk.release.groups import NONE
from epsilon_desk.release.look.asking import go_on, share
from epsilon_desk.release.plan import Plan
from epsilon_desk.tables import identifiers
from epsilon_desk.tables.arrays import as_mask, count_true, holds_only, length_range, matching
from epsilon_desk.tables.cells import Indices
from epsilon_desk.tables.likeness import ColumnProfile, Kind
from epsilon_desk.tables.questions import Question
from epsilon_desk.tables.records import Records

_SAMPLE = 1000
# Under a heading that says nothing, fewer codes than this are more likely categories.
_FEWEST_CODES = 30
_NAMESAKES = 0.01
_CUT_SHORT = r"\d(?:[.,]\d{1,5})?[eE]\+(?:0[6-9]|[1-9]\d)"
_NOT_PEOPLE = {"yes", "no", "y", "n", "true", "false", "0", "1"}


def questions_about_people(records: Records, plan: Plan, rows: PlacedRows) -> Iterator[Question]:
    column, cells = quoted(plan.person), records.column(plan.person).text
    if 2 * (nameless := int((rows.people == NONE).sum())) > len(records):
        text = f"{column} is empty in {share(nameless, len(records))} of the rows."
        yield go_on("people", text, "Leave those rows out")
    if count_true(is_cut := matching(cells, _CUT_SHORT, r"\+")):
        text = (
            f"{column} has lost digits in {rows_text(records.numbers[as_mask(is_cut)])}, where it "
            "is written like 1.23E+11, so people cannot be told apart. Export it again as text."
        )
        yield go_on("people", text, "Use it as it is")
    if plan.similar_people == "different" and len(similar := _similar(records, plan)):
        text = (
            f"In {rows_text(similar)}, {column} differs only in signs, spaces, accents or zeros, "
            "as E-001 does from E1. Counted as several, one person would be less protected."
        )
        options = {"same": "They are the same people", "different": "They are different people"}
        yield Question("similar_people", text, options)


def questions_about_repeats(records: Records, plan: Plan, unit: str) -> Iterator[Question]:
    """For a plan that takes each row as one person. A command warns of it, and goes on."""
    if unit == "record" or not (names := _repeating_identifier(records, plan, unit)):
        return
    most = pc.max(pc.value_counts(_keys(records, plan, names)).field("counts")).as_py()
    text = (
        f"{' with '.join(map(quoted, names))} looks like an identifier, and has the same value in "
        f"up to {most:,} rows. If those are one {unit}'s, the true ε is up to {most:,} times what "
        "is charged, and they are less protected than the ledger will say."
    )
    options = {"": f"Each row is a different {unit}"}
    if len(names) == 1:
        options = {names[0]: f"Protect each {names[0]}"} | options
    else:
        text += " To protect them, join those columns into one in the file."
    yield Question("person", text, options, assumed="")


def _keys(records: Records, plan: Plan, names: Sequence[str]) -> pa.ChunkedArray:
    keys = [person_keys(records, each, plan) for each in names]
    return (pc.binary_join_element_wise(*keys, " ") if keys[1:] else keys[0]).drop_null()


def _similar(records: Records, plan: Plan) -> Indices:
    """The numbers of the rows whose identifiers are one if read loosely."""
    keys = person_keys(records, plan.person, plan)
    if holds_only(keys, "0", "9"):
        return records.numbers[:0]
    distinct = keys.unique().drop_null()
    loose = identifiers.loose_keys(distinct)
    counts = pc.value_counts(loose)
    is_shared = pc.is_in(
        loose, counts.field("values").filter(pc.greater(counts.field("counts"), 1))
    )
    forms: dict[str, set[tuple[int, str]]] = {}
    sharing = list(
        zip(*(each.filter(is_shared).to_pylist() for each in (distinct, loose)), strict=True)
    )
    for key, same in sharing:
        # 1-23 and 12-3 are written the same way, so they are two. A space may just have strayed.
        signs = key if " " in key else re.sub(r"[a-z\d]", "", key)
        forms.setdefault(same, set()).add((len(key), signs))
    similar = pa.array([key for key, same in sharing if len(forms[same]) > 1], pa.string())
    return records.numbers[as_mask(pc.is_in(keys, similar))]


def _repeating_identifier(records: Records, plan: Plan, unit: str) -> Sequence[str]:
    """Its column, or those of a first and a last name."""
    used = {records.key(each) for each in plan.columns()}
    names = [each for each in records.columns if each not in used]

    @cache
    def repeats(*columns: str) -> float:
        """The share of rows that repeat an earlier one's value."""
        keys = _keys(records, plan, columns)
        return 1 - _count_distinct(keys) / len(keys) if _tells_apart(keys) else math.nan

    homes = [each for each in names if unit == "household" and re.search("household|family", each)]
    people = [*filter(identifiers.is_personal, names)]
    if found := next((each for each in homes or people if repeats(each) > 0), None):
        return [found]
    if any(repeats(each) == 0 for each in homes or people if not re.search("case|account", each)):
        return []
    numbering = [each for each in names if identifiers.is_numbering(each)]
    # Different people share a name, and the more likely so if their numbers differ.
    namesakes = _NAMESAKES * (20 if any(repeats(each) == 0 for each in numbering) else 1)
    candidates = chain(
        (each for each in numbering if repeats(each) > 0),
        (each for each in names if identifiers.is_full_name(each) and repeats(each) > namesakes),
        (each for each in names if _holds_codes(records, each) and repeats(each) > namesakes),
    )
    if found := next(candidates, None):
        return [found]
    parts = [*filter(identifiers.is_part_of_name, names)]
    return parts if len(parts) > 1 and repeats(*parts) > namesakes else []


def _count_distinct(keys: pa.ChunkedArray) -> int:
    """Sorting numbers is ten times as fast as hashing their text."""
    if holds_only(keys, "0", "9") and length_range(keys)[1] <= identifiers.EXACT_DIGITS:
        return 1 + int(np.count_nonzero(np.diff(np.sort(keys.cast("int64")))))
    return len(keys.unique())


def _tells_apart(keys: pa.ChunkedArray) -> bool:
    """As a column of yes and no under "Employee" does not."""
    return not set(keys[:_SAMPLE].to_pylist()) <= _NOT_PEOPLE


def _holds_codes(records: Records, name: str) -> bool:
    sample = records.columns[name].text[: _SAMPLE * 10].drop_null()
    is_many = len(sample.unique()) >= max(_FEWEST_CODES, len(sample) / 25)
    kinds = {Kind.CODE, Kind.NUMBER} if identifiers.ends_in_number(name) else {Kind.CODE}
    is_code = is_many and ColumnProfile(sample[:_SAMPLE].to_pylist()).kind in kinds
    is_other = re.search(r"time|hours|post|zip|code|address|week|day|room|\bbed|\bline", name)
    return is_code and not is_other and not identifiers.names_something_else(name)
