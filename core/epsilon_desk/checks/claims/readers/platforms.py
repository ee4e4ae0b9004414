"""What the readers of platforms' budgets share."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from epsilon_desk.checks.claims.budgets import LONGEST_NAME, MOST_BUDGETS
from epsilon_desk.checks.claims.readers.reader import Found
from epsilon_desk.checks.claims.readers.reconciling import or_its_flaw
from epsilon_desk.checks.claims.stated import NOT_STATED
from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.wording import quoted
from epsilon_desk.tables.identifiers import is_personal

_FIELDS = {"claimed_epsilon": "epsilon", "claimed_delta": "delta", "renews": "renews"}


class PlatformBudget(NamedTuple):
    """`name` is the platform's own, if it has one. `place` tells apart those that have none."""

    name: str
    found: list[Found]
    place: object = None

    @property
    def settings(self) -> dict[str, object]:
        return {_FIELDS[each.name]: each.value for each in self.found if each.name in _FIELDS}


def of_budgets(budgets: Iterable[PlatformBudget]) -> Iterator[Found]:
    """The first one's values are the claim's own. One that a reply quotes again counts once."""
    distinct = list(
        {(each.name or each.place, str(each.settings)): each for each in budgets}.values()
    )
    if not distinct:
        return
    names = [each.name for each in distinct if each.name]
    if repeated := next((each for each in names if names.count(each) > 1), None):
        raise InputError(
            f"The text gives the budget {quoted(repeated)} two different settings. "
            "Ask them for the one that is in force."
        )
    if len(distinct) > MOST_BUDGETS:
        raise InputError(f"The text has {len(distinct)} budgets; the limit is {MOST_BUDGETS}.")
    first, *others = distinct
    yield Found("kind", "budget", "")
    found = [each for budget in distinct for each in budget.found]
    yield from least_unit(each for each in found if each.name == "unit")
    yield from (each for each in found if each.name not in ("unit", *_FIELDS))
    yield from (each for each in first.found if each.name in _FIELDS)
    rows, words = [], []
    for rank, budget in enumerate(others, 2):
        if flaws := [flaw for each in budget.found if (flaw := or_its_flaw(each)) is not each]:
            yield from flaws
            continue
        if budget.settings.get("epsilon") is None:
            raise InputError(
                "One of their budgets does not give its ε as a number. Ask them for it."
            )
        name = budget.name if 0 < len(budget.name) <= LONGEST_NAME else f"Budget {rank}"
        rows.append(
            {
                "name": name,
                "delta": None,
                **budget.settings,
                "renews": budget.settings.get("renews") or NOT_STATED,
            }
        )
        words += [each.words for each in budget.found if each.name in _FIELDS]
    if rows:
        yield Found("other_budgets", rows, ", ".join(words))


def least_unit(units: Iterable[Found]) -> list[Found]:
    """A person is protected only if every table or view says so."""
    return sorted(units, key=lambda each: (each.value == "person", each.value is None))[:1]


def last_name(named: re.Pattern[str], text: str, before: int) -> str:
    """That of the statement in which a piece stands."""
    names = named.findall(text[max(0, before - 2000) : before].rpartition(";")[2])
    return names[-1].strip('`"').lower() if names else ""


def of_unit_column(column: str, words: str) -> Found:
    """Only a name such as user_id is taken for a person's, and then marked as a guess."""
    if is_personal(column.rpartition(".")[2]):
        return Found("unit", "person", words, "guessed", is_weak=True)
    return Found("unit", None, words, is_weak=True)
