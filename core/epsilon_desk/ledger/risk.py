"""What an ε on the record means for one of the people."""

from collections.abc import Iterator

from epsilon_desk.checks.risk import sentences
from epsilon_desk.checks.risk.case import Attack
from epsilon_desk.foundation.wording import counted
from epsilon_desk.ledger.rules import Charge
from epsilon_desk.ledger.totals import Lifetime
from epsilon_desk.ledger.workings import EXCEEDED_FILTER

# It needs no assumption about the data, so the record alone decides the figure.
MEMBERSHIP = Attack("membership", 50)


def times_right(total: Charge, attack: Attack = MEMBERSHIP, units: int = 1) -> str:
    """In 100, at worst, when only the ε and δ of the `total` are known."""
    return sentences.in_100(attack.success_after(total.loss, total.delta, units))


def at_worst(total: Charge, unit: str) -> str:
    whom = "one record" if unit == "record" else f"a {unit}"
    return (
        f"At worst, an attacker trying to tell whether {whom} is in the data is right "
        f"{times_right(total)} times in 100, against 50 by guessing."
    )


def gaps_in(lifetime: Lifetime) -> Iterator[str]:
    """Why the real risk may be higher than that of this total."""
    if not lifetime.is_guaranteed:
        yield EXCEEDED_FILTER
    if others := sum(bool(each.taken.on().loss) for each in lifetime.left_out):
        yield (
            f"The total for these people leaves out {counted(others, 'budget')} for another unit, "
            "so the real risk is higher."
        )
    if any(book.budget.terms.unit == "record" for book, _ in lifetime.counted):
        yield "ε protects one record. A person with several records is less protected."
