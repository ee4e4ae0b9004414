"""A table's columns as amounts or categories, and what speaks against learning from each."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from epsilon_desk.foundation.wording import plain_key, quoted
from epsilon_desk.tables.columns import best_readings
from epsilon_desk.tables.identifiers import heading_words
from epsilon_desk.tables.reading import Reading
from epsilon_desk.trials import limits
from epsilon_desk.trials.features import Encoded

MISSING = -1

_SAMPLE = 200
_WORDS_IN_PROSE = 5
# So that "has email", with its yes and no, is not taken for an address.
_FEWEST_PEOPLE = 10
# Rows that share a value under such a heading are one person's. A shared name is no proof of that.
_PERSONAL = re.compile(
    r"\b(e ?mail|ssn|passport|mrn|username|"
    r"(user|customer|client|patient|employee|person|staff|member|account|case) ?(id|no|nr|number))$"
)
_IDENTIFYING = re.compile(
    r"\b(g?u?u?id|identifier|key|(first|last|full|sur)?name|(tele)?phone|mobile|iban|address)$"
)


@dataclass(frozen=True)
class Categories:
    """Each row's place in `names`, or MISSING."""

    names: tuple[str, ...]
    codes: NDArray[np.int16]


@dataclass(frozen=True, eq=False)
class Variable:
    name: str
    values: pa.ChunkedArray
    # Cells of text among numbers or dates. They count as missing.
    unreadable: int = 0

    @classmethod
    def of(cls, reading: Reading, name: str) -> Self:
        column = reading.columns[name]
        if column.mostly not in ("numbers", "dates"):
            return cls(name, column.values)
        values, *_ = best_readings(reading.records, name, column.mostly).values()
        words = cls(name, column.values)
        # Such as 1, 2 and "3 or more".
        is_a_scale = words.distinct <= limits.CATEGORIES_KEPT
        return words if is_a_scale else cls(name, values, values.null_count - words.missing)

    @property
    def is_date(self) -> bool:
        return bool(pa.types.is_temporal(self.values.type))

    @property
    def is_amount(self) -> bool:
        return self.values.type not in (pa.string(), pa.bool_())

    @property
    def missing(self) -> int:
        return int(self.values.null_count)

    @property
    def present(self) -> int:
        return len(self.values) - self.missing

    @cached_property
    def distinct(self) -> int:
        return int(pc.count_distinct(self.values).as_py())

    @cached_property
    def obstacle(self) -> str:
        """Why no model can use it, if so."""
        if self.distinct < 2:
            return "has only one value" if self.distinct else "is empty"
        if self.is_amount or self.distinct <= limits.CATEGORIES_KEPT:
            return ""
        sample = self.values.drop_null()[:_SAMPLE].to_pylist()
        if np.mean([len(each.split()) for each in sample]) >= _WORDS_IN_PROSE:
            return "is free text that these models cannot read"
        if self.distinct > 0.9 * self.present:
            return "is a likely identifier: nearly every row has its own value"
        if self.distinct > limits.MOST_CATEGORIES:
            return f"has {self.distinct:,} categories; the limit is {limits.MOST_CATEGORIES:,}"
        return ""

    @property
    def names_a_person(self) -> bool:
        return bool(_PERSONAL.search(heading_words(self.name))) and self.distinct > _FEWEST_PEOPLE

    @cached_property
    def is_likely_identifier(self) -> bool:
        """By its heading, unless many rows share each value, or because it numbers the rows."""
        if self.names_a_person:
            return True
        if _IDENTIFYING.search(heading_words(self.name)):
            return self.distinct > min(limits.MOST_CATEGORIES, self.present / 20)
        if self.values.type != pa.int64() or self.distinct < max(self.present, limits.FEWEST_ROWS):
            return False
        lowest, highest = pc.min_max(self.values).as_py().values()
        return bool(highest - lowest < 2 * self.present)

    @property
    def objection(self) -> str:
        """Why it is left out unless asked for, if so."""
        return self.obstacle or ("is a likely identifier" if self.is_likely_identifier else "")

    @property
    def width(self) -> int:
        """The most inputs that it takes."""
        kept = 1 if self.is_amount else min(self.distinct, limits.CATEGORIES_KEPT + 1)
        return kept + bool(self.missing)

    def amounts(self) -> NDArray[np.float64]:
        """NaN where missing."""
        values = self.values.cast("timestamp[us]").cast("int64") if self.is_date else self.values
        return np.asarray(values.cast("float64", safe=False))

    def categories(self) -> Categories:
        """The commonest first. "Yes" and "yes" are one, under the commoner spelling."""
        found = pc.value_counts(self.values.drop_null())
        values, counts = found.field("values"), found.field("counts").to_pylist()
        spellings = [str(each).removesuffix(" 00:00:00") for each in values.to_pylist()]
        names: dict[str, str] = {}
        totals: Counter[str] = Counter()
        for count, spelling in sorted(zip(counts, spellings, strict=True), reverse=True):
            totals[names.setdefault(plain_key(spelling), spelling)] += count
        order = {name: at for at, (name, _) in enumerate(totals.most_common())}
        codes = np.array(
            [*(order[names[plain_key(each)]] for each in spellings), MISSING], np.int16
        )
        places = pc.index_in(self.values, values).fill_null(MISSING)
        return Categories(tuple(order), codes[np.asarray(places)])

    def encoded(self) -> Encoded:
        if self.is_amount:
            return Encoded.of_amounts(self.amounts())
        codes = self.categories().codes.clip(max=limits.CATEGORIES_KEPT)
        places = np.where(codes == MISSING, codes.max() + 1, codes).astype(np.uint8)
        return Encoded(int(places.max()) + 1, places)

    @property
    def label(self) -> str:
        return quoted(self.name, 40)
