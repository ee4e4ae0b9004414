"""The questions that decide which technique fits."""

from typing import Annotated, Literal

from epsilon_desk.checks.scaling.inputs import MOST_PEOPLE
from epsilon_desk.foundation.confirmable import Confirmable
from epsilon_desk.foundation.fields import Choice, Choices, Number, Switch


class TechniqueInputs(Confirmable):
    goal: Annotated[
        Literal["statistics", "model"],
        Choice("What is to be made", options={"statistics": "Statistics", "model": "A model"}),
    ] = "statistics"
    hidden_from: Annotated[
        tuple[str, ...],
        Choices(
            "Who must not see the raw records",
            "Leave it empty if everyone who handles them may see them.",
            options={
                "provider": "Our cloud provider",
                "partners": "Partner organisations",
                "us": "Even we ourselves",
            },
            most=3,
        ),
    ] = ()
    published: Annotated[
        bool,
        Switch(
            "The results are published or shared", "Giving people their own result does not count."
        ),
    ] = True
    exact: Annotated[
        bool,
        Switch(
            "Exact answers about individuals are needed",
            "Such as a bill, a diagnosis or a list of matching customers.",
        ),
    ] = False
    parties: Annotated[
        int,
        Number("Organisations with data", low=1, high=10**6, whole=True, unit="organisations"),
    ] = 1
    people: Annotated[
        int,
        Number(
            "People in the data",
            "Or in the smallest group that needs a figure of its own.",
            low=1,
            high=MOST_PEOPLE,
            whole=True,
            slider=(10, 10**8),
            unit="people",
        ),
    ] = 20_000
    acceptable_error: Annotated[
        float,
        Number(
            "Error you accept in a percentage",
            "With 1 point, a true 30% may typically come out as 29% or 31%.",
            low=0.0001,
            high=50,
            usually_small=True,
            slider=(0.01, 10),
            unit="points",
        ),
    ] = 1.0
    public_examples: Annotated[
        bool,
        Switch("Public examples like ours exist", "They need no labels. PATE cannot do without."),
    ] = False
    trusts_hardware: Annotated[
        bool,
        Switch("We can rely on a chip maker", "Trusted hardware is only as sound as its chips."),
    ] = True
