"""A name of its own for each column."""

from collections import Counter
from collections.abc import Mapping, Sequence

from epsilon_desk.foundation.wording import listed, quoted
from epsilon_desk.tables.cells import Row
from epsilon_desk.tables.questions import Dialogue, Question

_SAME_NAMES = {"both": "Keep them all, numbered", "first": "Use the first", "last": "Use the last"}


def column_key(heading: str) -> str:
    """A column's name: its heading in lower case, with single spaces."""
    return " ".join(heading.replace("\ufeff", "").replace("\u200b", "").lower().split())


def headings_of(rows: Sequence[Row]) -> list[list[str]]:
    """For each column its heading, then any other words for it in these rows of headings.

    Under "Pay" across two columns, "Base" and "Bonus" name them. Under "Weight", "kg" does not.
    """
    top, *lower = rows
    below = [next(filter(None, each[::-1]), "") for each in zip(*lower, strict=True)]
    below = below or [""] * len(top)
    counts, found, over = Counter(below), [], ""
    for at, (own, sub) in enumerate(zip(top, below, strict=True)):
        over = own or over
        spans = not own or (at + 1 < len(top) and not top[at + 1] and bool(below[at + 1]))
        both = f"{over} {sub}" if over and sub and sub != over else ""
        name = (both if counts[sub] > 1 and both else sub) if sub and spans else own
        found.append([name, *filter(None, (own, sub, both))] if name else [])
    return found


def named_columns(headings: Mapping[int, str], dialogue: Dialogue) -> dict[str, int]:
    """The number of each column, by its name."""
    names = {at: column_key(text) or f"column {at}" for at, text in headings.items()}
    if unnamed := [quoted(names[at]) for at, text in headings.items() if not text]:
        dialogue.notes.append(f"Named here, for want of a heading: {listed(unnamed[:5])}.")
    repeated = [quoted(name) for name, count in Counter(names.values()).items() if count > 1]
    text = f"More than one column is headed {listed(repeated[:5])}."
    kept = dialogue.ask(Question("same_names", text, _SAME_NAMES)) if repeated else None
    places: dict[str, int] = {}
    for at, name in names.items():
        if name not in places or kept == "last":
            places[name] = at
        elif kept != "first":
            numbered = (f"{name} ({copy})" for copy in range(2, len(names) + 2))
            places[next(n for n in numbered if n not in places and n not in names.values())] = at
    return places
