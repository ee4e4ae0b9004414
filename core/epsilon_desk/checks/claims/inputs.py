"""A vendor's claim and settings, any of which may be left unstated."""

import math
from functools import partial
from typing import Annotated, Literal, Self

from pydantic import model_validator

from epsilon_desk.checks.training.inputs import LEAST_NOISE, MOST_NOISE, MOST_STEPS, check_batch
from epsilon_desk.foundation.confirmable import Confirmable
from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.fields import Choice, Number, Text, Written
from epsilon_desk.foundation.figures import exact
from epsilon_desk.foundation.guarantee import is_too_large
from epsilon_desk.foundation.noise_kind import NOISE_NAMES, NoiseKind
from epsilon_desk.foundation.wording import number

NOT_STATED = "not stated"
_GAPS = (None, "", NOT_STATED)
USUAL_DELTA = 1e-5
# A δ of 1 in 1,000 is too large however few the records are.
_FEWEST_RECORDS = 1000

_number = partial(Number, optional=True, when_empty=NOT_STATED)
_count = partial(_number, low=1, whole=True)
_written = partial(Written, optional=True, when_empty=NOT_STATED, high=10**6, usually_small=True)


def _choice(label: str, help_text: str = "", **options: str) -> Choice:
    return Choice(label, help_text, options={NOT_STATED: "Not stated", **options})


class ClaimInputs(Confirmable):
    """The defaults are a made-up claim."""

    vendor: Annotated[str, Text("Whose claim it is", longest=80, may_be_blank=True)] = (
        "A made-up vendor"
    )
    claimed_epsilon: Annotated[
        str | None,
        _written(
            "Claimed ε",
            "Type it exactly as they wrote it, with any zeros at the end.",
            low=0.0001,
            slider=(0.1, 50),
        ),
    ] = "2.4"
    claimed_delta: Annotated[
        float | None,
        _number(
            "Claimed δ",
            "As 10^-5 or 1 in 48,000.",
            low=1e-18,
            high=0.999,
            or_zero=True,
            when_too_high="A δ of 1 promises nothing: if they state that, ask them to correct it.",
        ),
    ] = 1e-5
    claimed_rho: Annotated[
        str | None, _written("Claimed ρ", "Rho: some give it, not ε.", low=1e-9)
    ] = None
    unit: Annotated[
        Literal["not stated", "record", "person"],
        _choice("They say it protects", record="One record or event", person="A person"),
    ] = "record"
    kind: Annotated[
        Literal["not stated", "training", "release"],
        _choice("The claim is about", training="A trained model", release="Repeated releases"),
    ] = "training"
    noise_multiplier: Annotated[
        float | None,
        _number(
            "Their noise multiplier",
            "The noise's standard deviation ÷ the most that one record adds.",
            low=LEAST_NOISE,
            high=MOST_NOISE,
            usually_small=True,
            slider=(0.4, 50),
        ),
    ] = 1.1
    records: Annotated[
        int | None,
        _count("Records", "How many there are in all.", high=10**10, unit="records"),
    ] = 60_000
    batch_size: Annotated[
        int | None,
        _count("Batch size", "The records drawn for one step.", high=10**10, unit="records"),
    ] = 256
    epochs: Annotated[
        float | None,
        _number(
            "Epochs",
            "Passes through all the records: steps × batch size ÷ records.",
            low=1e-6,
            high=10**6,
            unit="epochs",
        ),
    ] = 60.0
    sampling: Annotated[
        Literal["not stated", "poisson", "shuffled", "other"],
        _choice(
            "How batches are drawn",
            "In the code that ran, not only in the paper.",
            poisson="By lottery (Poisson sampling)",
            shuffled="Shuffled, or in a fixed order",
            other="In another way",
        ),
    ] = "poisson"
    tuning_runs: Annotated[
        int | None,
        _count(
            "Extra runs for tuning",
            "Other runs on the same records, to choose the settings.",
            high=10**4,
            or_zero=True,
            unit="runs",
        ),
    ] = 9
    noise: Annotated[
        NoiseKind | Literal["not stated"],
        _choice("Their kind of noise", **NOISE_NAMES),
    ] = "not stated"
    epsilon_each: Annotated[
        float | None,
        _number(
            "ε of each release",
            "What they say one release costs. Left is more private.",
            low=1e-6,
            high=100,
            usually_small=True,
            slider=(0.001, 10),
        ),
    ] = None
    releases: Annotated[
        int | None,
        _count("Releases", "How many use the same people's data.", high=10**9, unit="releases"),
    ] = None
    records_per_person: Annotated[
        int | None,
        _count(
            "Records per person",
            "The most allowed. 1 if a person's data is handled as one record.",
            high=10**6,
            unit="records",
        ),
    ] = 3

    @classmethod
    def blank(cls) -> Self:
        fields = cls.fields().items()
        values = {name: NOT_STATED if isinstance(each, Choice) else None for name, each in fields}
        return cls.checked(values | {"vendor": ""})

    @property
    def steps(self) -> int | None:
        if self.kind != "training" or not (self.records and self.batch_size and self.epochs):
            return None
        return math.ceil(exact(self.epochs) * self.records / self.batch_size)

    @property
    def is_blank(self) -> bool:
        return all(getattr(self, name) in _GAPS for name in self.fields())

    @property
    def is_untouched(self) -> bool:
        return super().is_untouched or self.is_blank

    def is_example(self, name: str) -> bool:
        """What is not stated is not made up."""
        return super().is_example(name) and (
            super().is_untouched or getattr(self, name) not in _GAPS
        )

    @property
    def made_up_rows(self) -> str:
        return "vendor's settings" if super().is_untouched else ""

    @property
    def is_all_made_up(self) -> bool:
        return bool(self.made_up_rows)

    def without_made_up_rows(self) -> Self:
        """The kind of claim stays, or the field that she is filling in would leave the page."""
        if not self.made_up_rows:
            return self
        return self.blank().model_copy(update={"kind": self.kind, "unconfirmed": ("kind",)})

    @property
    def is_pure(self) -> bool:
        """Whether each use of the data is described by an ε alone, not by Gaussian noise."""
        return self.kind == "release" and self.noise != NoiseKind.GAUSSIAN

    @property
    def has_large_delta(self) -> bool:
        """With no count of records, any above the usual one is."""
        delta = self.claimed_delta or 0
        if self.records is None:
            return delta > USUAL_DELTA
        return is_too_large(delta, max(self.records, _FEWEST_RECORDS))

    @property
    def is_shuffled(self) -> bool:
        return self.kind == "training" and self.sampling == "shuffled"

    @property
    def idle_fields(self) -> list[str]:
        if self.kind == "training":
            return ["noise", "epsilon_each", "releases"]
        unused_size = "noise_multiplier" if self.is_pure else "epsilon_each"
        return ["batch_size", "epochs", "sampling", "tuning_runs", unused_size]

    @model_validator(mode="after")
    def _can_be_run(self) -> Self:
        # Batches and epochs are on the page only for a model, so only then can they be at fault.
        if self.kind == "training" and self.records and self.batch_size:
            check_batch(self.records, self.batch_size)
        if self.steps and self.steps > MOST_STEPS:
            raise InputError(
                f"That comes to {number(self.steps)} steps; the limit is {number(MOST_STEPS)}."
            )
        if self.records and (self.records_per_person or 0) > self.records:
            raise InputError(
                f"One person cannot have {number(self.records_per_person or 0)} records "
                f"if there are only {number(self.records)} in all."
            )
        return self
