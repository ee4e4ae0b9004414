"""What the user sets on the budget timeline."""

from datetime import date
from typing import Annotated, Literal, Self, get_args

from epsilon_desk.accounting.composition import METHODS, Method
from epsilon_desk.foundation.confirmable import Confirmable
from epsilon_desk.foundation.fields import Choice, Day, Number, Rows, Text

_LARGEST_BUDGET = 500
_LONGEST_HORIZON = 3650
_COSTS = ("epsilon", "delta")

Repeat = Literal["once", "weekly", "monthly", "quarterly", "yearly"]
Frequency = Literal["daily"] | Repeat
SpendKind = Literal["query", "table", "model"]
_ASSUMED_COSTS = {"query": (0.01, 0), "table": (0.5, 0), "model": (5, 1e-6)}
_REPEATS = {each: each.capitalize() for each in get_args(Repeat)}
METHOD_NAMES = {"basic": "Addition", "advanced": "Advanced", "optimal": "Optimal"}


class ScheduledSpend(Confirmable):
    name: Annotated[str, Text("Purpose", longest=60)]
    epsilon: Annotated[
        float, Number("ε spent each", low=1e-6, high=_LARGEST_BUDGET, slider=(0.01, 20))
    ]
    delta: Annotated[float, Number("δ spent each", low=0, high=0.01)] = 0.0
    first_after: Annotated[
        int, Number("First after", low=0, high=_LONGEST_HORIZON, whole=True, unit="days")
    ] = 0
    repeats: Annotated[
        Frequency, Choice("Repeats", options={"once": "Once", "daily": "Daily", **_REPEATS})
    ] = "quarterly"
    how_many: Annotated[int, Number("How many at a time", low=1, high=10**6, whole=True)] = 1

    @property
    def used_fields(self) -> list[str]:
        """Its costs. The rest belongs to the plan."""
        return [name for name in _COSTS if getattr(self, name)]


def assumed_spend(name: str, repeats: Frequency, kind: SpendKind) -> ScheduledSpend:
    """At the example's cost, until the officer gives her own."""
    epsilon, delta = _ASSUMED_COSTS[kind]
    return ScheduledSpend.checked(
        {
            "name": name,
            "epsilon": epsilon,
            "delta": delta,
            "repeats": repeats,
            "unconfirmed": _COSTS,
        }
    )


class TimelineInputs(Confirmable):
    budget: Annotated[
        float,
        Number(
            "Total budget ε",
            "Left is more private; right lasts longer.",
            low=0.01,
            high=_LARGEST_BUDGET,
            slider=(0.1, 100),
        ),
    ] = 10.0
    epsilon_per_query: Annotated[
        float,
        Number(
            "ε per query",
            "Left is more private; right gives more exact answers.",
            low=1e-6,
            high=10,
            slider=(0.0001, 1),
        ),
    ] = 0.01
    queries_per_day: Annotated[
        int,
        Number(
            "Queries a day",
            "Questions about the same people.",
            low=0,
            high=10**8,
            whole=True,
            slider=(1, 10**7),
            unit="queries/day",
        ),
    ] = 10_000
    method: Annotated[
        Method,
        Choice(
            "How queries add up",
            "Addition is what a ledger does. The others fit more, but need δ.",
            options=METHOD_NAMES,
        ),
    ] = "basic"
    horizon: Annotated[
        int,
        Number(
            "Must last for",
            "The planning horizon, from the start of the plan.",
            low=1,
            high=_LONGEST_HORIZON,
            whole=True,
            unit="days",
        ),
    ] = 365
    starts_on: Annotated[
        date | None,
        Day(
            "The plan starts on",
            "Optional: gives answers as calendar dates.",
            first=date(2000, 1, 1),
            last=date(2100, 1, 1),
            optional=True,
        ),
    ] = None
    epsilon_already_spent: Annotated[
        float,
        Number("ε already spent", "From this budget, before the plan starts.", low=0, high=1000),
    ] = 0.0
    delta_already_spent: Annotated[
        float, Number("δ already spent", "0 if those releases stated none.", low=0, high=0.1)
    ] = 0.0
    budgets_in_a_lifetime: Annotated[
        int,
        Number(
            "Budgets in a lifetime",
            "How many such budgets the same people will be under, this one included.",
            low=1,
            high=1000,
            whole=True,
        ),
    ] = 5
    scheduled: Annotated[
        tuple[ScheduledSpend, ...], Rows("Scheduled spends", noun="scheduled spend", most=12)
    ] = ()
    training_repeats: Annotated[
        Literal["never"] | Repeat,
        Choice(
            "Train the model",
            "How often the plan on the training run page is carried out.",
            options={"never": "Never", **_REPEATS},
        ),
    ] = "never"
    training_first_after: Annotated[
        int,
        Number(
            "First run after",
            "0 is the plan's first day.",
            low=0,
            high=_LONGEST_HORIZON,
            whole=True,
            unit="days",
        ),
    ] = 0

    @property
    def idle_fields(self) -> list[str]:
        return [
            *(["training_first_after"] if self.training_repeats == "never" else []),
            *([] if self.queries_per_day else ["epsilon_per_query"]),
            *([] if self.has_a_choice_of_method else ["method"]),
        ]

    @property
    def has_a_choice_of_method(self) -> bool:
        """Scheduled spends are simply added, whatever the method."""
        return self.queries_per_day > 0 or self.training_repeats != "never"

    @property
    def methods_to_compare(self) -> tuple[Method, ...]:
        return METHODS if self.has_a_choice_of_method else (self.method,)

    def following(self, before: Self) -> Self:
        """Setting what one spend costs does not make the example's list of them hers."""
        lists = [
            [spend.model_dump(exclude={*_COSTS, "unconfirmed"}) for spend in plan.scheduled]
            for plan in (self, before)
        ]
        if before.is_example("scheduled") and lists[0] == lists[1]:
            return self.edited({"unconfirmed": [*self.unconfirmed, "scheduled"]})
        return self


# What the page opens on. The fields' own defaults describe a busy query service.
EXAMPLE_PLAN = TimelineInputs(
    queries_per_day=0,
    scheduled=(
        assumed_spend("Tables", "monthly", "table"),
        assumed_spend("Model", "yearly", "model"),
    ),
).as_example()


def rule_name(method: Method) -> str:
    """In running text."""
    return "addition" if method == "basic" else f"{method} composition"
