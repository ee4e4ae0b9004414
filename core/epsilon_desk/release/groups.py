"""The listed group that each cell names, from that cell and the plan alone."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from epsilon_desk.foundation.wording import plain_key
from epsilon_desk.release.plan import Grouping, Plan
from epsilon_desk.tables.identifiers import code_key, code_keys, loose_keys

NONE = -1
Places = NDArray[np.int64]

_KINDS_OF_GROUP = re.compile(r"\b(dept|department|team|division|office)\b")
# In a shorter word one letter is all the difference, as in "Ward A" or "Type II".
_SHORTEST_WORD = 4
_LONGEST_NAME = 100


def distinct(cells: pa.ChunkedArray) -> tuple[pa.Array, Places]:
    """Each spelling once, and each cell's place among them, or NONE if it is empty."""
    coded = cells.dictionary_encode().combine_chunks()
    return coded.dictionary, np.asarray(coded.indices.fill_null(NONE), np.int64)


def groups_of(cells: pa.ChunkedArray, grouping: Grouping, plan: Plan) -> Places:
    """The place of each in the list, or NONE."""
    spellings, at = distinct(cells)
    names = spellings.to_pylist()
    places = _listed(names, grouping, plan)
    if plan.similar_groups == "same":
        near = nearly_listed(names, grouping, plan)
        places = [
            nearest if own == NONE else own for own, nearest in zip(places, near, strict=True)
        ]
    return np.array([*places, NONE], np.int64).take(at)


def nearly_listed(names: Sequence[str], grouping: Grouping, plan: Plan) -> list[int]:
    """The group that each is but for signs, accents or one slip of the keys, or NONE."""
    listed, found = (_loosely(each, plan) for each in (grouping.listed, names))
    keys = _unshared((key, place) for place, (key, _) in enumerate(listed))
    slips = defaultdict(set)
    for place, (_, words) in enumerate(listed):
        for each in _one_short(words):
            slips[each].add(place)

    def nearest(words: Sequence[str]) -> int:
        alike = {place for each in _one_short(words) for place in slips.get(each, ())}
        near = [at for at in alike if _is_one_slip(" ".join(words), " ".join(listed[at][1]))]
        return near[0] if len(near) == 1 else NONE

    return [keys[key] if key in keys else nearest(words) for key, words in found]


def _listed(names: Sequence[str], grouping: Grouping, plan: Plan) -> list[int]:
    """A name as it is listed comes first, since "01" and "1" may both be on the list."""
    exact = {plain_key(name): place for place, name in enumerate(grouping.listed)}
    codes = _unshared((code_key(name, plan.decimal), place) for name, place in exact.items())
    keys = code_keys(pa.chunked_array([names], pa.string()), plan.decimal).to_pylist()
    return [
        exact.get(plain_key(name), codes.get(key, NONE))
        for name, key in zip(names, keys, strict=True)
    ]


def _loosely(names: Sequence[str], plan: Plan) -> list[tuple[str, list[str]]]:
    """Each name's loose key, and its words."""
    keys = [code_key(each[:_LONGEST_NAME], plan.decimal) for each in names]
    bare = [_KINDS_OF_GROUP.sub("", each).strip(" .") or each for each in keys]
    loose = loose_keys(pa.chunked_array([bare], pa.string())).to_pylist()
    # Among digits a sign is no slip: 1.1 is not 11, and -1 is not 1.
    return [
        (key if re.search(r"[^\W\d_]", text) else text, text.split())
        for key, text in zip(loose, bare, strict=True)
    ]


def _one_short(words: Sequence[str]) -> Iterator[str]:
    """The name, then the name less each letter. Two names one slip apart share one of these."""
    yield " ".join(words)
    for at, word in enumerate(words):
        for cut in range(len(word)) if len(word) >= _SHORTEST_WORD else ():
            if not any(map(str.isdigit, word)):
                yield " ".join([*words[:at], word[:cut] + word[cut + 1 :], *words[at + 1 :]])


def _is_one_slip(one: str, other: str) -> bool:
    """For two that share a shortening, as "east" and "west" also do."""
    if len(one) != len(other):
        return True
    wrong = [at for at in range(len(one)) if one[at] != other[at]]
    is_swap = len(wrong) == 2 and wrong[1] == wrong[0] + 1 and sorted(one) == sorted(other)
    return len(wrong) < 2 or is_swap


def _unshared(pairs: Iterable[tuple[str, int]]) -> dict[str, int]:
    """Without the keys that would fit more than one group."""
    found = list(pairs)
    counts = Counter(key for key, _ in found)
    return {key: place for key, place in found if counts[key] == 1}
