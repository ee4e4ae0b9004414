"""What the user sets on the accuracy frontier. The ε limit is the scenario's own ε."""

from typing import Annotated, Self

from epsilon_desk.checks.frontier.series import MEASURED, OWN, SERIES
from epsilon_desk.foundation.confirmable import Confirmable
from epsilon_desk.foundation.fields import Choice, Choices, Number, Rows, Switch
from epsilon_desk.foundation.figures import Basis
from epsilon_desk.foundation.inputs import Inputs

_OPTIONS = {key: f"{series.task}: {series.name}" for key, series in SERIES.items()}


class Point(Inputs):
    epsilon: Annotated[float, Number("ε", low=0.001, high=1000)]
    accuracy: Annotated[float, Number("Accuracy", low=0, high=100, unit="%")]


class Measured(Inputs):
    """From a model trial. It is kept apart from typed points, which it must not be taken for."""

    points: Annotated[
        tuple[Point, ...], Rows("Measured points", noun="measured point", most=40, key="epsilon")
    ] = ()
    accuracy_without_privacy: Annotated[
        float, Number("Accuracy without privacy", low=0, high=100, unit="%")
    ] = 0.0
    commonest_accuracy: Annotated[
        float, Number("Accuracy of the commonest answer", low=0, high=100, unit="%")
    ] = 0.0
    delta: Annotated[float, Number("The trial's δ", low=1e-12, high=0.01)] = 1e-5
    is_made_up: Annotated[bool, Switch("The table was made up")] = False


class FrontierInputs(Confirmable):
    series: Annotated[
        str,
        Choice(
            "Results to judge by", "One model, trained at several values of ε.", options=_OPTIONS
        ),
    ] = "cifar10-wrn-scratch"
    required_accuracy: Annotated[
        float,
        Number(
            "Accuracy you need",
            "The share of cases that the model must get right.",
            low=0,
            high=100,
            slider=(30, 100),
            linear_step=1,
            unit="%",
        ),
    ] = 70.0
    compare_with: Annotated[
        tuple[str, ...],
        Choices("Also draw", "For comparison; the verdict ignores them.", options=_OPTIONS, most=3),
    ] = ("cifar10-wrn-pretrained",)
    own_points: Annotated[
        tuple[Point, ...], Rows("Your own points", noun="point", most=40, key="epsilon")
    ] = ()
    own_accuracy_without_privacy: Annotated[
        float | None,
        Number(
            "Your accuracy without privacy",
            "Leave empty if it was not measured.",
            low=0,
            high=100,
            unit="%",
            optional=True,
        ),
    ] = None
    measured: Measured = Measured()

    @property
    def is_judged_by_made_up_results(self) -> bool:
        if self.series == MEASURED:
            return self.measured.is_made_up
        return SERIES[self.series].basis is Basis.ASSUMED

    def following(self, before: Self) -> Self:
        """Points that she has just entered are those that she means to judge by."""
        if not self.own_points or self.own_points == before.own_points:
            return self
        others = {"compare_with": ()} if self.is_example("compare_with") else {}
        return self.edited({"series": OWN, **others})
