"""A whole release, and the checks that turn it into a plan."""

from typing import Annotated, Literal

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.fields import Choice, Exact, Number, Switch, Text
from epsilon_desk.foundation.inputs import Inputs
from epsilon_desk.foundation.noise_kind import NOISE_NAMES, NoiseKind
from epsilon_desk.foundation.numerals import DecimalMark
from epsilon_desk.ledger.entries import Budget
from epsilon_desk.ledger.requests import usual_delta
from epsilon_desk.ledger.terms import LARGEST_EPSILON
from epsilon_desk.release.drafts import refusals
from epsilon_desk.release.drafts.grouping import GroupingDraft
from epsilon_desk.release.drafts.measure import MeasureDraft, column_field
from epsilon_desk.release.plan import Plan, Sameness
from epsilon_desk.release.statistics import StatisticKind
from epsilon_desk.release.values import Percent
from epsilon_desk.tables.dates import ORDERS
from epsilon_desk.tables.naming import column_key
from epsilon_desk.tables.numbers import MARKS
from epsilon_desk.tables.questions import DateOrder

SMALLEST_EPSILON = 0.001
# Above it, the noise is less than the accountant takes.
LARGEST_GAUSSIAN_EPSILON = 50
_SAMENESS = {"different": "Different", "same": "The same"}


class Draft(Inputs):
    """Its fields are a stored format: see `files.py` before changing one."""

    measures: tuple[MeasureDraft, ...] = (MeasureDraft(),)
    # One with no column is still to be chosen.
    groupings: tuple[GroupingDraft, ...] = (GroupingDraft(),)
    with_totals: Annotated[bool, Switch("With totals")] = False
    gap: Annotated[str, Text("Gaps against", longest=100, may_be_blank=True)] = ""
    impossible: Annotated[
        str,
        Text(
            "Cells that are impossible",
            "One on each line, as in Maternity | Men. Any row in one is left out.",
            longest=50_000,
            may_be_blank=True,
            multiline=True,
        ),
    ] = ""
    person: Annotated[str, column_field("Who is protected")] = ""
    cap: Annotated[int, Number("Cap on each one's rows", low=1, high=1000, whole=True)] = 1
    noise: Annotated[
        NoiseKind,
        Choice(
            "Kind of noise",
            "Laplace needs no δ, and is nearly always the more accurate here.",
            options=NOISE_NAMES,
        ),
    ] = NoiseKind.LAPLACE
    epsilon: Annotated[
        float,
        Exact(
            "ε for the whole release",
            "Left is more private, and less accurate.",
            low=SMALLEST_EPSILON,
            high=LARGEST_EPSILON,
            slider=(0.01, 10),
        ),
    ] = 1.0
    delta: Annotated[
        float | None,
        Exact("Its δ", "Empty means 1% of the budget's.", low=1e-15, high=0.01, optional=True),
    ] = None
    bounds_share: Annotated[
        float, Number("Share of ε for finding bounds", low=1, high=50, unit="%")
    ] = 10
    interval_share: Annotated[
        float | None,
        Number(
            "Share of a median's ε for its interval",
            "Less makes it more exact, and its interval wider. Empty means 25, or 50 with gaps.",
            low=1,
            high=50,
            or_zero=True,
            optional=True,
            unit="%",
        ),
    ] = None
    decimal: Annotated[
        DecimalMark,
        Choice(
            "The file writes numbers as", options={str(key): form for key, form in MARKS.items()}
        ),
    ] = "point"
    dates: Annotated[
        DateOrder | Literal[""],
        Choice("The file writes dates", options={"": "Ask me if it matters", **ORDERS}),
    ] = ""
    percent: Annotated[
        Percent, Choice("If a cell says 3%, read it as", options={"shares": "0.03", "points": "3"})
    ] = "shares"
    similar_groups: Annotated[
        Sameness, Choice("A name one slip away from a listed group is", options=_SAMENESS)
    ] = "different"
    similar_people: Annotated[
        Sameness, Choice("Identifiers such as E-001 and E1 are", options=_SAMENESS)
    ] = "different"
    rehearsed_on: Annotated[
        str, Text("The rehearsed file's fingerprint", longest=4, may_be_blank=True)
    ] = ""

    @property
    def used_groupings(self) -> list[GroupingDraft]:
        return [each for each in self.groupings if each.column]

    @property
    def statistics(self) -> set[StatisticKind]:
        return {kind for each in self.measures for kind in each.statistics}

    @property
    def needs_column(self) -> bool:
        return any(each.needs_column for each in self.measures)

    @property
    def reads_numbers(self) -> bool:
        return self.needs_column or any(each.kind == "bands" for each in self.used_groupings)

    @property
    def finds_bounds(self) -> bool:
        return any(each.needs_bounds and each.bounds_from == "private" for each in self.measures)

    @property
    def takes_from_data(self) -> bool:
        return bool(self._from_data())

    @property
    def may_have_gaps(self) -> bool:
        return bool(self.used_groupings) and any(
            kind.definition.has_gaps for kind in self.statistics
        )

    def plan(self, budget: Budget) -> Plan:
        """Raises an InputError for the first thing that is missing or wrong."""
        measures = tuple(each.measure() for each in self.measures)
        refusals.check_columns(measures, [each.column for each in self.used_groupings], self.person)
        groupings = tuple(each.grouping() for each in self.used_groupings)
        kinds = {each.kind for each in groupings}
        plan = Plan(
            measures=measures,
            groupings=groupings,
            impossible=refusals.impossible_cells(self.impossible, groupings),
            with_totals=self.with_totals and bool(groupings),
            gap=refusals.reference_group(self.gap, groupings, measures),
            person=column_key(self.person),
            cap=self.cap if self.person else 1,
            noise=self.noise,
            epsilon=self.epsilon,
            delta=self._delta(budget) if self.noise == NoiseKind.GAUSSIAN else 0,
            bounds_share=self.bounds_share if self.finds_bounds else 0,
            interval_share=self._interval_share() if StatisticKind.MEDIAN in self.statistics else 0,
            from_data=self._from_data(),
            decimal=self.decimal,
            dates=self.dates if any(each.is_of_dates for each in groupings) else "",
            percent=self.percent if self.reads_numbers else "shares",
            similar_groups=self.similar_groups if "groups" in kinds else "different",
            similar_people=self.similar_people if self.person else "different",
            capping="weights",
            measuring="together",
        )
        refusals.check_table(plan)
        return plan

    def _interval_share(self) -> float:
        """A gap rests on two intervals, and is of no use unless both are narrow."""
        return (50 if self.gap else 25) if self.interval_share is None else self.interval_share

    def _from_data(self) -> tuple[Literal["bounds", "groups"], ...]:
        is_so: dict[Literal["bounds", "groups"], bool] = {
            "bounds": any(
                each.needs_column and each.bounds_from == "data" for each in self.measures
            ),
            "groups": any(
                each.is_from_data and each.kind == "groups" for each in self.used_groupings
            ),
        }
        return tuple(filter(is_so.__getitem__, is_so))

    def delta_in(self, budget: Budget) -> float:
        return self.delta or float(usual_delta(budget)) if self.noise == NoiseKind.GAUSSIAN else 0

    def _delta(self, budget: Budget) -> float:
        if not budget.terms.delta:
            raise InputError("Gaussian noise needs a δ, and this budget has none. Choose Laplace.")
        if self.statistics == {StatisticKind.MEDIAN}:
            raise InputError(
                "A median has noise of its own kind, which needs no δ. Choose Laplace."
            )
        if self.epsilon > LARGEST_GAUSSIAN_EPSILON:
            raise InputError(f"With Gaussian noise, ε can be at most {LARGEST_GAUSSIAN_EPSILON}.")
        return self.delta_in(budget)
