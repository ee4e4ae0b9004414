"""What the user sets on the scaling wall."""

from enum import StrEnum
from typing import Annotated, Self

from pydantic import model_validator

from epsilon_desk.foundation.confirmable import Confirmable
from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.fields import Choice, Number, Rows, Text
from epsilon_desk.foundation.figures import Basis
from epsilon_desk.foundation.inputs import Inputs
from epsilon_desk.foundation.noise_kind import NOISE_NAMES, NoiseKind
from epsilon_desk.foundation.wording import number

MOST_PEOPLE = 10**10
_LARGEST_VALUE = 1e12


class Aggregate(StrEnum):
    """The statistics that the wall can plan for."""

    COUNT = "count"
    SUM = "sum"
    MEAN = "mean"


class Group(Inputs):
    name: Annotated[str, Text("Group", longest=60)]
    people: Annotated[int, Number("People", low=1, high=MOST_PEOPLE, whole=True, unit="people")]


class ScalingInputs(Confirmable):
    statistic: Annotated[
        Aggregate,
        Choice("Figure to publish", options={each: each.title() for each in Aggregate}),
    ] = Aggregate.MEAN
    noise: Annotated[
        NoiseKind,
        Choice(
            "Kind of noise",
            "Laplace needs no δ, and is usually more accurate for a single figure.",
            options=NOISE_NAMES,
        ),
    ] = NoiseKind.LAPLACE
    people: Annotated[
        int,
        Number(
            "People in the group",
            "Everyone who counts toward the published figure.",
            low=1,
            high=MOST_PEOPLE,
            whole=True,
            slider=(5, 10**8),
            unit="people",
        ),
    ] = 1000
    acceptable_error: Annotated[
        float,
        Number(
            "Error you accept",
            "How far off the published mean may typically be.",
            low=1e-6,
            high=_LARGEST_VALUE,
            slider=(0.01, 1e6),
        ),
    ] = 100.0
    acceptable_share: Annotated[
        float,
        Number(
            "Error you accept",
            "How far off it may typically be, as a share of the true figure.",
            low=0.0001,
            high=100,
            slider=(0.01, 50),
            unit="%",
        ),
    ] = 1.0
    lower_bound: Annotated[
        float,
        Number(
            "Lowest value",
            "Smaller values are raised to this.",
            low=-_LARGEST_VALUE,
            high=_LARGEST_VALUE,
        ),
    ] = 0.0
    upper_bound: Annotated[
        float,
        Number(
            "Highest value",
            "Larger values are cut to this. A wider range needs more noise.",
            low=-_LARGEST_VALUE,
            high=_LARGEST_VALUE,
        ),
    ] = 200_000.0
    typical_value: Annotated[
        float | None,
        Number(
            "Typical amount per person",
            "Gives the size of the true sum. If empty, half the larger bound is assumed.",
            low=1e-6,
            high=_LARGEST_VALUE,
            optional=True,
            basis=Basis.ASSUMED,
        ),
    ] = None
    unit: Annotated[
        str, Text("Unit or currency", "Such as $, EUR or days.", longest=16, may_be_blank=True)
    ] = "$"
    rows_per_person: Annotated[
        int,
        Number(
            "Rows per person",
            "The most that one person can have. Twice the rows need twice the noise.",
            low=1,
            high=10**6,
            whole=True,
            unit="rows",
        ),
    ] = 1
    groups: Annotated[tuple[Group, ...], Rows("Your groups", noun="group", most=30)] = (
        Group(name="Legal", people=8),
        Group(name="Finance", people=42),
        Group(name="Engineering", people=1200),
        Group(name="Customer service", people=5000),
    )

    @property
    def is_judged_as_share(self) -> bool:
        """The error of a count or sum is the same for any group, so only its share says much."""
        return self.statistic != Aggregate.MEAN

    @property
    def acceptable_field(self) -> str:
        return "acceptable_share" if self.is_judged_as_share else "acceptable_error"

    @property
    def acceptable(self) -> float:
        return float(getattr(self, self.acceptable_field))

    @property
    def error_unit(self) -> str:
        return "" if self.statistic == Aggregate.COUNT else self.unit

    @property
    def judged_unit(self) -> str:
        return "%" if self.is_judged_as_share else self.unit

    @property
    def idle_fields(self) -> list[str]:
        return {
            Aggregate.COUNT: [
                "acceptable_error",
                "typical_value",
                "lower_bound",
                "upper_bound",
                "unit",
            ],
            Aggregate.SUM: ["acceptable_error"],
            Aggregate.MEAN: ["acceptable_share", "typical_value"],
        }[self.statistic]

    @property
    def made_up_rows(self) -> str:
        return "groups" if self.groups and self.is_example("groups") else ""

    def without_made_up_rows(self) -> Self:
        return self.edited({"groups": []}) if self.made_up_rows else self

    def unit_of(self, name: str) -> str:
        is_an_amount = name in ("acceptable_error", "lower_bound", "upper_bound", "typical_value")
        return self.unit if is_an_amount else super().unit_of(name)

    @model_validator(mode="after")
    def _bounds_in_order(self) -> Self:
        if self.upper_bound - self.lower_bound < 1e-9:
            raise InputError(
                f"The highest value ({number(self.upper_bound)}) must be above "
                f"the lowest ({number(self.lower_bound)})."
            )
        return self
