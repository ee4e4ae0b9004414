"""Pairs the rows of a list with the entries that they may be corrections of."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from epsilon_desk.foundation.figures import exact
from epsilon_desk.foundation.wording import plain_key
from epsilon_desk.ledger.entries import Entry
from epsilon_desk.ledger.spend_rows import IMPORTED, Spend

MOST_COMPARED = 2000
_MOST_ALIKE = 25
_SIMILAR_WORDING = 0.75


@dataclass(frozen=True)
class Resemblance:
    entry: Entry
    # Such as "date" and "ε".
    differences: tuple[str, ...]
    distance: int


def resemblance(spend: Spend, entry: Entry, *, is_same_list: bool) -> Resemblance | None:
    """In the `same list` as was imported before, an entry whose row has gone is probably one of
    the new rows, so more may differ.
    """
    if not entry.cost or (spend.status, entry.kind) == ("planned", "spent"):
        return None  # A plan never undoes what was spent.
    differences = tuple(_differences(spend, entry))
    distance = _distance(spend, entry, differences)
    return Resemblance(entry, differences, distance) if distance <= 1 + is_same_list else None


def resemblances(
    spends: Sequence[Spend], entries: Iterable[Entry], *, is_same_list: bool
) -> dict[int, Resemblance]:
    """By row. An entry is paired once: those from a list first, and the closest of them first."""
    alike: dict[Hashable, list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.cost:
            for key in (plain_key(entry.purpose), entry.day, entry.cost.epsilon):
                alike[key].append(entry)
    pairs = []
    for spend in spends[:MOST_COMPARED]:
        keys = (
            plain_key(spend.details.purpose),
            spend.details.day,
            exact(spend.request.epsilon or 0),
        )
        near = {each.number: each for key in keys for each in alike.get(key, [])[-_MOST_ALIKE:]}
        for entry in near.values():
            if like := resemblance(spend, entry, is_same_list=is_same_list):
                is_typed = not entry.stamp.id.startswith(IMPORTED)
                days = abs((spend.details.day - entry.day).days)
                pairs.append(((is_typed, like.distance, days, spend.row), like))
    found, taken = {}, set()
    for (*_, row), each in sorted(pairs, key=lambda pair: pair[0]):
        if row not in found and each.entry.number not in taken:
            found[row] = each
            taken.add(each.entry.number)
    return dict(sorted(found.items()))


def _differences(spend: Spend, entry: Entry) -> Iterator[str]:
    assert entry.cost
    details, request = spend.details, spend.request
    facts = {
        "date": details.day == entry.day or not spend.is_dated,
        "purpose": plain_key(details.purpose) == plain_key(entry.purpose),
        "team": plain_key(details.team) == plain_key(entry.team),
        "group": plain_key(request.group) == plain_key(entry.group),
        "ε": exact(request.epsilon or 0) == entry.cost.epsilon,
        "δ": exact(request.delta or 0) == entry.cost.delta,
    }
    return (name for name, is_same in facts.items() if not is_same)


def _distance(spend: Spend, entry: Entry, differences: Sequence[str]) -> int:
    """A purpose that is quite another counts twice."""
    if "purpose" not in differences or len(differences) > 2:
        return len(differences)
    purposes = SequenceMatcher(None, plain_key(spend.details.purpose), plain_key(entry.purpose))
    is_similar = purposes.quick_ratio() >= _SIMILAR_WORDING <= purposes.ratio()
    return len(differences) + (not is_similar)
