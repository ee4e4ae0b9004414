"""The marks that stand for no value."""

from collections.abc import Collection

import pyarrow as pa
import pyarrow.compute as pc

from epsilon_desk.tables.arrays import length_range, letter_range, without

_ANYWHERE = (
    *("?", "-", "--", "\N{EN DASH}", "—", ".", "N/A", "n/a", "N/a", "n.a.", "N.A.", "<NA>", r"\N"),
    *("NULL", "null", "(null)", "NaN", "nan", "NaT", "(blank)"),
    *("#N/A", "#VALUE!", "#DIV/0!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"),
    *("#GETTING_DATA", "#FIELD!", "#BLOCKED!", "#CONNECT!", "#BUSY!", "#UNKNOWN!", "#EXTERNAL!"),
    *("#PYTHON!", "#TIMEOUT!", "#ERROR!"),
    # Excel writes its errors to CSV in the user's language.
    *("#NV", "#WERT!", "#BEZUG!", "#ZAHL!", "#VALEUR!", "#NOM?", "#N/D", "#¡VALOR!", "#¡DIV/0!"),
)
# Among words, these may be Namibia, a surname or a real answer.
_AMONG_VALUES = ("NA", "na", "None", "none", "Null", "nil", "missing", "unknown", "..")
_IN_VALUES = {
    spelling
    for mark in _ANYWHERE + _AMONG_VALUES
    for spelling in (mark, mark.upper(), mark.title())
}


def is_missing(cell: str) -> bool:
    return cell in _IN_VALUES


def present_words(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    return _without(texts, _ANYWHERE)


def present_values(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    """For a column of numbers or dates."""
    return _without(texts, _IN_VALUES)


def _without(texts: pa.ChunkedArray, marks: Collection[str]) -> pa.ChunkedArray:
    # Only the marks that fit the column's letters and lengths need be looked for.
    (low, high), (shortest, _) = letter_range(texts), length_range(texts)
    marks = [
        each
        for each in marks
        if shortest <= len(spelled := each.encode()) and low <= min(spelled) <= max(spelled) <= high
    ]
    if not marks:
        return texts
    return without(texts, pc.is_in(texts, pa.array(marks)))
