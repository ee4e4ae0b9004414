"""The public way to read a table."""

import math
import os
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import pyarrow as pa

from epsilon_desk.tables.arrays import side_by_side
from epsilon_desk.tables.doubts import questions_about
from epsilon_desk.tables.questions import Question, ReadingOptions
from epsilon_desk.tables.reading import Reading
from epsilon_desk.tables.sources import contents_of

if TYPE_CHECKING:
    import pandas as pd


class AmbiguityWarning(UserWarning):
    """A file can be read in more than one way, and the caller has not said which."""


@dataclass(frozen=True, eq=False)
class Table:
    frame: "pd.DataFrame"
    # What was understood, in sentences.
    notes: tuple[str, ...]
    # What is still to be settled.
    questions: tuple[Question, ...]


def read_table(source: str | os.PathLike[str] | bytes, **answers: Unpack[ReadingOptions]) -> Table:
    """Read CSV, TSV, gzipped CSV, xlsx or Parquet, from a path or from a file's bytes.

    Warns of each question that `answers` leaves open. Raises a FormatError that names the cause
    if the file cannot be read.
    """
    import pandas as pd  # Slow to import, and most commands never need it.

    given = {key: answer for key, answer in answers.items() if answer is not None}
    reading = Reading(source if isinstance(source, bytes) else contents_of(Path(source)), given)
    series = side_by_side(_series, [each.values for each in reading.columns.values()])
    for name, cells in reading.records.columns.items():
        holds_numbers = reading.columns[name].kind == "numbers"
        for question in questions_about(name, cells, holds_numbers=holds_numbers):
            reading.dialogue.ask(question)
    frame = pd.DataFrame(dict(zip(reading.columns, series, strict=True)), copy=False)
    questions = reading.dialogue.unanswered
    for each in questions:
        choices = " or ".join(f"{each.key}={option!r}" for option in each.options)
        meanwhile = f" Assuming {each.assumed!r}." if each.assumed else ""
        warnings.warn(f"{each.text} Pass {choices}.{meanwhile}", AmbiguityWarning, stacklevel=2)
    return Table(frame, tuple(reading.dialogue.notes), questions)


def _series(values: pa.ChunkedArray) -> "pd.Series":
    import pandas as pd

    with_gaps = {pa.int64(): pd.Int64Dtype(), pa.bool_(): pd.BooleanDtype()}
    kinds = {
        pa.string(): pd.StringDtype(na_value=math.nan),
        **(with_gaps if values.null_count else {}),
    }
    series: pd.Series = values.to_pandas(types_mapper=kinds.get)
    is_shared = values.num_chunks == 1
    return series.copy() if is_shared else series  # Arrow's own memory is read-only.
