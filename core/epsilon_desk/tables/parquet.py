"""A Parquet file, from bytes to cells. Its column names are row 1, as they would be in CSV."""

from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from epsilon_desk.foundation.errors import FormatError
from epsilon_desk.foundation.wording import listed, quoted
from epsilon_desk.tables import limits
from epsilon_desk.tables.arrays import count_true, each_distinct, without
from epsilon_desk.tables.cell_formats import duration_spellings, without_mark
from epsilon_desk.tables.cells import Cells, Grid, Layout
from epsilon_desk.tables.questions import Dialogue

_ROWS_IN_A_BATCH = 50_000
_SECONDS = {"s": 1, "ms": 1e-3, "us": 1e-6, "ns": 1e-9}


def read_parquet(data: bytes, dialogue: Dialogue) -> Grid:
    try:
        columns = _columns(data, dialogue)
    except FormatError:
        raise
    except (pa.ArrowException, OSError, ValueError):  # Their messages may quote a cell.
        raise FormatError("The Parquet file is damaged, cut short or encrypted.") from None
    return replace(Grid.whole(columns), layout=Layout(heading_row=1))


def _columns(data: bytes, dialogue: Dialogue) -> list[Cells]:
    file = pq.ParquetFile(pa.BufferReader(data))
    stated, fields = file.metadata, list(file.schema_arrow)
    limits.check_shape(stated.num_rows, len(fields), spare_rows=0)
    limits.check_bytes(
        sum(stated.row_group(each).total_byte_size for each in range(stated.num_row_groups))
    )
    if unfit := [quoted(each.name, 30) for each in fields if not _is_plain(each.type)]:
        dialogue.notes.append(f"Left out, as they hold lists or bytes: {listed(unfit[:5])}.")
    names = list(dict.fromkeys(each.name for each in fields if _is_plain(each.type)))
    # As dictionaries, so that one long text in every row is measured before it is copied.
    file = pq.ParquetFile(pa.BufferReader(data), metadata=stated, read_dictionary=names)
    batches, size = [], 0
    for batch in file.iter_batches(_ROWS_IN_A_BATCH, columns=names):
        limits.check_bytes(size := size + sum(map(_unpacked_size, batch.columns)))
        batches.append(batch)
    table = pa.Table.from_batches(batches) if batches else file.read(names)
    return list(map(_cells, table.column_names, table.columns))


def _is_plain(kind: pa.DataType) -> bool:
    kind = getattr(kind, "storage_type", kind)
    return not pa.types.is_nested(kind) and kind not in (pa.binary(), pa.large_binary())


def _unpacked_size(column: pa.Array) -> int:
    if not pa.types.is_dictionary(column.type):
        return int(column.nbytes)
    lengths = pc.binary_length(column.dictionary.cast("string"))
    return int(pc.sum(lengths.take(column.indices)).as_py() or 0)


def _cells(name: str, values: pa.ChunkedArray) -> Cells:
    def headed(texts: pa.ChunkedArray) -> pa.ChunkedArray:
        return pa.chunked_array([pa.array([name]), *texts.chunks], pa.string())

    if pa.types.is_dictionary(values.type):
        values = values.cast(values.type.value_type)
    kind = values.type
    if pa.types.is_duration(kind):
        seconds = pc.multiply(values.cast("int64").cast("float64", safe=False), _SECONDS[kind.unit])
        text, digits = (
            each_distinct(
                seconds.cast("string"),
                lambda each, at=at: duration_spellings(float(each))[at],  # type: ignore[misc]
                pa.string(),
            )
            for at in (0, 1)
        )
        return Cells.of(headed(text), headed(digits))
    text = _as_text(values)
    if pa.types.is_floating(kind) or pa.types.is_decimal(kind):
        return Cells.of(headed(text), headed(_without_marks(text)))
    return Cells.of(headed(text))


def _as_text(values: pa.ChunkedArray) -> pa.ChunkedArray:
    if isinstance(values.type, pa.UuidType) or pa.types.is_fixed_size_binary(values.type):
        codes = (getattr(each, "bytes", each) for each in values.to_pylist())
        return pa.chunked_array([[each and each.hex() for each in codes]], pa.string())
    text = values.cast("string")
    if pa.types.is_timestamp(values.type):
        return pc.replace_substring_regex(text, r" 00:00:00(\.0+)?$", "")
    return text


def _without_marks(text: pa.ChunkedArray) -> pa.ChunkedArray:
    """`without_mark` of each cell. Only those with an exponent are left to Python."""
    point, has_power = pc.find_substring(text, "."), pc.match_substring(text, "e", ignore_case=True)
    places = pc.subtract(pc.subtract(pc.binary_length(text), point), 1).cast("string")
    shifted = pc.binary_join_element_wise(pc.replace_substring(text, ".", ""), places, "e-")
    digits = pc.if_else(pc.less(point, 0), text, shifted)
    if not count_true(has_power):
        return digits
    return pc.coalesce(
        each_distinct(without(text, pc.invert(has_power)), without_mark, pa.string()), digits
    )
