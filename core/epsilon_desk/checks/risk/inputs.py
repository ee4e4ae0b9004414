"""What the user sets on the risk page."""

from typing import Annotated, Literal, Self

from pydantic import model_validator

from epsilon_desk.checks.scaling.inputs import MOST_PEOPLE
from epsilon_desk.foundation.confirmable import Confirmable
from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.fields import Choice, Number
from epsilon_desk.foundation.figures import Basis
from epsilon_desk.foundation.noise_kind import NOISE_NAMES, NoiseKind

LOWEST_EPSILON, HIGHEST_EPSILON = 0.001, 100
KnownNoise = NoiseKind | Literal["unknown"]

_SMALLEST_CHANCE = 1e-6
_ASIDES = ("false_alarms", "belief", "family_size")


class RiskInputs(Confirmable):
    subject: Annotated[
        Literal["scenario", "figure", "training", "typed"],
        Choice(
            "Guarantee to judge",
            "The more that is known of the method, the lower the worst case.",
            options={
                "scenario": "This scenario's ε, by any method",
                "figure": "The figure on the scaling wall",
                "training": "The training run",
                "typed": "A guarantee that I type in",
            },
        ),
    ] = "scenario"
    typed_epsilon: Annotated[
        float,
        Number(
            "Its ε",
            "Left is more private. This changes no other page.",
            low=LOWEST_EPSILON,
            high=HIGHEST_EPSILON,
            slider=(0.01, 20),
        ),
    ] = 1.0
    typed_delta: Annotated[
        float, Number("Its δ", "0 if it has none.", low=1e-18, high=0.999, or_zero=True)
    ] = 0.0
    typed_noise: Annotated[
        KnownNoise,
        Choice(
            "Its noise",
            options={"unknown": "Not known to me", **NOISE_NAMES},
        ),
    ] = "unknown"
    attack: Annotated[
        Literal["membership", "reconstruction"],
        Choice(
            "The attacker wants to",
            options={
                "membership": "Tell whether a person is in the data",
                "reconstruction": "Work out what a person's record says",
            },
        ),
    ] = "membership"
    accepted_membership: Annotated[
        float,
        Number(
            "Right answers you accept",
            "Out of 100. Tossing a coin gets 50 right.",
            low=50,
            high=100,
            slider=(50, 100),
            linear_step=1,
            unit="%",
        ),
    ] = 70.0
    accepted_reconstruction: Annotated[
        float,
        Number(
            "Right answers you accept",
            "Out of 100, counting those that guessing alone gets right.",
            low=_SMALLEST_CHANCE,
            high=100,
            slider=(0.01, 100),
            unit="%",
        ),
    ] = 20.0
    guessable: Annotated[
        float,
        Number(
            "Right by guessing alone",
            "With no release. One of ten equally likely diagnoses is 10%.",
            low=_SMALLEST_CHANCE,
            high=100,
            slider=(0.01, 90),
            unit="%",
            basis=Basis.ASSUMED,
        ),
    ] = 10.0
    false_alarms: Annotated[
        float,
        Number(
            "False alarms",
            "The share of people outside the data whom the attacker wrongly flags.",
            low=0.001,
            high=100,
            slider=(0.01, 50),
            unit="%",
            basis=Basis.ASSUMED,
        ),
    ] = 1.0
    belief: Annotated[
        float,
        Number(
            "Suspicion beforehand",
            "How sure the attacker is, with no release, that the person is in the data.",
            low=_SMALLEST_CHANCE,
            high=100,
            slider=(0.1, 90),
            unit="%",
            basis=Basis.ASSUMED,
        ),
    ] = 50.0
    people: Annotated[
        int | None,
        Number(
            "People in the data",
            "δ must be below 1 ÷ people. If empty, the scaling wall's group or the training "
            "records are counted.",
            low=1,
            high=MOST_PEOPLE,
            whole=True,
            optional=True,
            unit="people",
        ),
    ] = None
    family_size: Annotated[
        int,
        Number(
            "People in the family",
            "Relatives, or any group that shares a secret and is in the data together.",
            low=1,
            high=100,
            whole=True,
            slider=(2, 20),
            unit="people",
        ),
    ] = 4
    covers: Annotated[
        Literal["everything", "day", "event"],
        Choice(
            "This ε covers",
            "An ε for each day or event is spent again and again on the same person.",
            options={
                "everything": "The whole release, made once",
                "day": "One day of a person's data",
                "event": "One event, such as a search or a trip",
            },
        ),
    ] = "everything"
    events_per_day: Annotated[
        int | None,
        Number(
            "Cap on a person's events in a day",
            "It must be enforced; an average will not do. Leave it empty if there is none.",
            low=1,
            high=10**6,
            whole=True,
            optional=True,
            when_empty="no cap",
            unit="events",
        ),
    ] = None
    days_per_year: Annotated[
        int,
        Number(
            "Days a year with a release",
            "Each with fresh noise. If one release covers the year, enter 1 and a yearly cap.",
            low=1,
            high=366,
            whole=True,
            unit="days",
        ),
    ] = 365

    @property
    def accepted_field(self) -> str:
        return f"accepted_{self.attack}"

    @property
    def accepted(self) -> float:
        return float(getattr(self, self.accepted_field))

    @property
    def has_unexplained_delta(self) -> bool:
        """Laplace noise alone needs no δ, so one that comes with it is for something more."""
        return (
            self.subject == "typed"
            and self.typed_noise == NoiseKind.LAPLACE
            and self.typed_delta > 0
        )

    @property
    def idle_fields(self) -> list[str]:
        return [
            *(["typed_epsilon", "typed_delta", "typed_noise"] if self.subject != "typed" else []),
            "accepted_reconstruction" if self.attack == "membership" else "accepted_membership",
            *(["events_per_day"] if self.covers != "event" else []),
            *(["days_per_year"] if self.covers == "everything" else []),
            *filter(self.is_an_unasked_aside, ("guessable", *_ASIDES)),
        ]

    def is_an_unasked_aside(self, name: str) -> bool:
        """Whether it shapes only a remark, which documents leave out until she sets it."""
        decides = name == "guessable" and self.attack == "reconstruction"
        return self.is_example(name) and not decides

    def following(self, before: Self) -> Self:
        """What one ε covers says nothing about another."""
        if self.subject == before.subject or self.covers == "everything":
            return self
        return self.edited({"covers": "everything", "events_per_day": None})

    @model_validator(mode="after")
    def _gaussian_has_a_delta(self) -> Self:
        if self.typed_noise == NoiseKind.GAUSSIAN and not self.typed_delta:
            raise InputError("Gaussian noise needs a δ above 0. Enter its δ, or another noise.")
        return self
