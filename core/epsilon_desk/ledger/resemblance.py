"""Pairs the rows of a list with the entries that they may be corrections of."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from epsilon_desk.figures import exact
from epsilon_desk.ledger.entries import Entry
from epsilon_desk.ledger.spend_rows import Spend
from epsilon_desk.phrasing import plain_key

MOST_COMPARED = 2000
_MOST_ALIKE = 25
_SIMILAR_WORDING = 0.75


@dataclass(frozen=True)
class Resemblance:
    entry: Entry
    # Such as "date" and "ε".
    differences: tuple[str, ...]


def resemblances(
    spends: Sequence[Spend], entries: Iterable[Entry], *, is_same_list: bool
) -> dict[int, Resemblance]:
    """By row, with the closest pairs made first. An entry is paired once.

    In the `same list` as was imported before, an entry whose row has gone is probably one of the
    new rows, so more may differ.
    """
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
            differences = tuple(_differences(spend, entry))
            if (distance := _distance(spend, entry, differences)) <= 1 + is_same_list:
                days = abs((spend.details.day - entry.day).days)
                pairs.append(((distance, days, spend.row), Resemblance(entry, differences)))
    found, taken = {}, set()
    for (_, _, row), each in sorted(pairs, key=lambda pair: pair[0]):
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
