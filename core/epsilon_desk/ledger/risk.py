"""What an ε on the record means for one of the people."""

from epsilon_desk.checks.risk import sentences
from epsilon_desk.checks.risk.case import Attack
from epsilon_desk.ledger.rules import Charge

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
