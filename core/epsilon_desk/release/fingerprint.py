"""Telling whether a table is the one that was rehearsed, without keeping anything of its rows."""

import zlib

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from epsilon_desk.tables.records import Records


def fingerprint(records: Records) -> str:
    """The order of rows and columns is ignored."""
    sums = []
    for name in records.columns:
        found = pc.value_counts(records.column(name).text.drop_null())
        hashes = pd.util.hash_array(np.asarray(found.field("values"), object), categorize=False)
        sums.append(hashes @ np.asarray(found.field("counts"), np.uint64))
    return f"{zlib.crc32(np.sort(sums).astype('<u8').tobytes()):08x}"


def shortened(whole: str) -> str:
    """For a saved plan, which should tell next to nothing of the rows."""
    return whole[:4]
