"""What a ledger holds: budgets, and their entries. Neither is ever changed."""

import re
import secrets
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from fractions import Fraction
from typing import Annotated, Literal

from epsilon_desk.accounting import Mechanism, from_json, to_json
from epsilon_desk.foundation.fields import Day, Text
from epsilon_desk.foundation.inputs import Inputs
from epsilon_desk.ledger.rules import Charge, Rule
from epsilon_desk.ledger.terms import FIRST_DAY, LAST_DAY, Terms, name_key

Kind = Literal["spent", "planned", "void"]
REQUEST_ID = Text("Request id", longest=80)
REASON = Text("Reason", "It stays on the record, beside the entry.", longest=300)
DAY = Day("Date", first=FIRST_DAY, last=LAST_DAY)
# Follows a name that nobody has checked.
NOT_SIGNED_IN = "not signed in"


def new_id() -> str:
    return secrets.token_hex(16)


@dataclass(frozen=True, slots=True)
class Stamp:
    """Who asked for a record, and when. A request that repeats an `id` is not recorded again."""

    author: str
    id: str = field(default_factory=new_id)
    at: datetime = field(default_factory=lambda: datetime.now(UTC).replace(microsecond=0))

    @property
    def day(self) -> date:
        return self.at.astimezone().date()

    @property
    def is_verified(self) -> bool:
        return not self.author.endswith((NOT_SIGNED_IN, f"({NOT_SIGNED_IN})"))

    def is_by(self, author: str) -> bool:
        """Whether signed in or not, and whatever an account has since been renamed to."""
        return _person(self.author) == _person(author)


def with_account(name: str, code: str) -> str:
    """The author's name, for someone whose provider vouches for an account but not an address."""
    return f"{name} (account {code})"


def _person(author: str) -> str:
    name = author.removesuffix(f" ({NOT_SIGNED_IN})")
    account = re.search(r"\(account \w+\)$", name)
    return name_key(account[0] if account else name)


@dataclass(frozen=True)
class Budget:
    """The rule is stored with its order and allowance, so a later release cannot move them."""

    terms: Terms
    rule: Rule
    stamp: Stamp


@dataclass(frozen=True, slots=True)
class Cost:
    """A use of the data: its own ε and δ, and what one budget's rule charges for it."""

    description: str
    # As stored. Parsing it would be most of the work of reading a long ledger.
    mechanism_json: str
    epsilon: Fraction
    delta: Fraction
    charge: Charge

    @classmethod
    def of(cls, description: str, mechanism: Mechanism, alone: Charge, charge: Charge) -> "Cost":
        return cls(description, to_json(mechanism), alone.loss, alone.delta, charge)

    @property
    def alone(self) -> Charge:
        return Charge(self.epsilon, self.delta)

    @property
    def mechanism(self) -> Mechanism:
        return from_json(self.mechanism_json)


class Details(Inputs):
    purpose: Annotated[str, Text("Purpose", "What is published or trained.", longest=300)]
    team: Annotated[str, Text("Team", longest=60, may_be_blank=True)] = ""
    day: Annotated[date, DAY]


@dataclass(frozen=True, slots=True)
class Entry:
    """Numbered from 1 in its budget. A void has no cost, and its reason as its `purpose`.

    `closes` is the entry that it voids, or the plan that it carries out. No `group` is everyone.
    """

    number: int
    kind: Kind
    day: date
    team: str
    purpose: str
    group: str
    cost: Cost | None
    stamp: Stamp
    closes: int | None = None
    is_over_budget: bool = False
    is_release: bool = False
