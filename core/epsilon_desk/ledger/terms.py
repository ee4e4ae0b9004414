"""What is settled when a budget is opened, and never changed."""

from datetime import date
from functools import lru_cache
from typing import Annotated, Literal, Self

from pydantic import field_validator, model_validator

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.fields import Choice, Day, Exact, Number, Switch, Text
from epsilon_desk.foundation.guarantee import Guarantee
from epsilon_desk.foundation.inputs import Inputs
from epsilon_desk.foundation.wording import calendar_day, listed, plain_key, quoted

FIRST_DAY, LAST_DAY = date(2000, 1, 1), date(2100, 1, 1)
LARGEST_EPSILON = 500
MOST_GROUPS = 30
EVERYONE = "Everyone"
GROUP_NAME = Text("Group", longest=40)


# For the ledger's own names. Uploaded cells must not pass through a cache.
name_key = lru_cache(maxsize=4096)(plain_key)


class Terms(Inputs):
    """Its fields are stored: a new one needs a step in storage/documents.py."""

    name: Annotated[str, Text("Budget name", "Such as “Employees 2027”.", longest=60)]
    # One default for all, so that budgets whose people were not stated are added together.
    population: Annotated[
        str,
        Text(
            "Whose privacy",
            "Budgets with the same words here add up to a lifetime total.",
            longest=80,
        ),
    ] = "Everyone in our data"
    unit: Annotated[Literal["person", "household", "record"], Guarantee.fields()["unit"]] = "person"
    epsilon: Annotated[
        float,
        Exact(
            "Total budget ε",
            "The most that may be spent. Smaller is more private.",
            low=0.001,
            high=LARGEST_EPSILON,
        ),
    ]
    delta: Annotated[
        float,
        Exact(
            "Total allowance δ",
            "A tiny slack in the promise. Keep it far below 1 ÷ people.",
            low=1e-12,
            high=0.01,
            or_zero=True,
        ),
    ] = 1e-5
    starts_on: Annotated[
        date | None,
        Day("First day", "Empty for no limit.", first=FIRST_DAY, last=LAST_DAY, optional=True),
    ] = None
    ends_on: Annotated[
        date | None,
        Day("Last day", "Empty for no limit.", first=FIRST_DAY, last=LAST_DAY, optional=True),
    ] = None
    rule: Annotated[
        Literal["addition", "renyi"],
        Choice(
            "How spends add up",
            "If unsure, choose addition. A Rényi filter is a finer way of adding: it fits many "
            "more small spends, but only about half its ε in one.",
            options={"addition": "Addition", "renyi": "Rényi filter"},
        ),
    ] = "addition"
    delta_set_aside: Annotated[
        float,
        Number(
            "Share of δ set aside",
            "Under a Rényi filter, this pays for spends known only by an ε and a δ.",
            low=0,
            high=90,
            whole=True,
            unit="%",
        ),
    ] = 10.0
    groups: tuple[Annotated[str, GROUP_NAME], ...] = ()
    needs_approval: Annotated[
        bool,
        Switch("Every spend needs approval", "By someone other than the person who asks."),
    ] = False

    @property
    def period(self) -> str:
        first, last = (day and calendar_day(day) for day in (self.starts_on, self.ends_on))
        if first and last:
            return f"{first} to {last}"
        return f"from {first}" if first else f"until {last}" if last else "no time limit"

    @property
    def idle_fields(self) -> list[str]:
        return ["delta_set_aside"] if self.rule == "addition" else []

    def nearest_day(self, day: date) -> date:
        """The day of the period that is nearest to `day`."""
        return min(self.first_day_from(day), self.ends_on or LAST_DAY)

    def first_day_from(self, day: date) -> date:
        return max(day, self.starts_on or day)

    def is_for(self, population: str) -> bool:
        return name_key(self.population) == name_key(population)

    def overlaps(self, other: "Terms") -> bool:
        first = max(self.starts_on or FIRST_DAY, other.starts_on or FIRST_DAY)
        return first <= min(self.ends_on or LAST_DAY, other.ends_on or LAST_DAY)

    def group_called(self, name: str) -> str:
        """The declared spelling of a group. The empty name stands for everyone."""
        for group in ("", *self.groups):
            if name_key(group) == name_key(name):
                return group
        declared = listed([quoted(each) for each in self.groups]) or "none"
        raise InputError(f"The budget has no group {quoted(name)}. It was opened with {declared}.")

    @field_validator("groups")
    @classmethod
    def _is_a_partition(cls, groups: tuple[str, ...]) -> tuple[str, ...]:
        if len(groups) == 1 or len(groups) > MOST_GROUPS:
            found = f"only {quoted(groups[0])}" if len(groups) == 1 else f"{len(groups):,}"
            raise InputError(f"List no groups, or from 2 to {MOST_GROUPS} separately, not {found}.")
        keys = [name_key(each) for each in groups]
        if name_key(EVERYONE) in keys:
            raise InputError(f"“{EVERYONE}” is always on offer, so no group can have that name.")
        if repeated := [each for each in groups if keys.count(name_key(each)) > 1]:
            raise InputError(f"The group {quoted(repeated[0])} is listed twice.")
        return groups

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.starts_on and self.ends_on and self.ends_on < self.starts_on:
            raise InputError(
                f"The last day ({self.ends_on}) is before the first ({self.starts_on})."
            )
        if self.rule == "renyi" and not self.delta:
            raise InputError("A Rényi filter needs a δ above 0. For δ = 0, use addition.")
        return self
