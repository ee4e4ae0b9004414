"""What the user sets for a training run with DP-SGD."""

import math
from fractions import Fraction
from typing import Annotated, Self

from pydantic import model_validator

from epsilon_desk.foundation.confirmable import Confirmable
from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.fields import Number, Rows, Text
from epsilon_desk.foundation.figures import exact
from epsilon_desk.foundation.inputs import Inputs
from epsilon_desk.foundation.wording import number

LEAST_NOISE, MOST_NOISE = 0.1, 10**6
MOST_STEPS = 10**7
_MOST_BATCHES = 10**6
_MOST_RECORDS = 10**10
_FEWEST_EPOCHS, _MOST_EPOCHS = 1e-6, 10**6


class Phase(Inputs):
    name: Annotated[str, Text("Phase name", longest=60)]
    epochs: Annotated[float, Number("Epochs", low=_FEWEST_EPOCHS, high=_MOST_EPOCHS)]
    noise_multiplier: Annotated[
        float, Number("Noise multiplier", low=LEAST_NOISE, high=MOST_NOISE, usually_small=True)
    ]


class TrainingInputs(Confirmable):
    records: Annotated[
        int,
        Number(
            "Training records",
            "How many examples the model learns from.",
            low=1,
            high=_MOST_RECORDS,
            whole=True,
            slider=(1000, 10**7),
            unit="records",
        ),
    ] = 60_000
    batch_size: Annotated[
        int,
        Number(
            "Batch size",
            "The records drawn for one step of training, on average.",
            low=1,
            high=_MOST_RECORDS,
            whole=True,
            slider=(20, 20_000),
            unit="records",
        ),
    ] = 256
    epochs: Annotated[
        float,
        Number(
            "Epochs",
            "How many times each record is used, on average.",
            low=_FEWEST_EPOCHS,
            high=_MOST_EPOCHS,
            slider=(1, 500),
            unit="epochs",
        ),
    ] = 60.0
    noise_multiplier: Annotated[
        float,
        Number(
            "Noise multiplier",
            "Right is more private; left gives a more accurate model.",
            low=LEAST_NOISE,
            high=MOST_NOISE,
            usually_small=True,
            slider=(0.4, 20),
        ),
    ] = 1.1
    later_phases: Annotated[tuple[Phase, ...], Rows("Later phases", noun="phase", most=5)] = ()
    batch_cap: Annotated[
        int | None,
        Number(
            "Batch cap",
            "The most records that one step may hold. Leave it empty for no cap.",
            low=1,
            high=_MOST_RECORDS,
            whole=True,
            optional=True,
            unit="records",
        ),
    ] = None
    clipping_norm: Annotated[
        float,
        Number(
            "Clipping norm",
            "The most that one record may pull on the model in one step.",
            low=1e-6,
            high=10**6,
        ),
    ] = 1.0

    @property
    def accounted_fields(self) -> list[str]:
        """Those on which its ε rests."""
        return [name for name in self.used_fields if name != "clipping_norm"]

    @property
    def sample_rate(self) -> float:
        return self.batch_size / self.records

    @property
    def steps_per_epoch(self) -> Fraction:
        return Fraction(self.records, self.batch_size)

    @property
    def phases(self) -> list[tuple[float, int]]:
        """Each phase's noise multiplier and steps, in order. Part of a step counts as a whole."""
        phases: list[Phase | TrainingInputs] = [self, *self.later_phases]
        return [
            (each.noise_multiplier, math.ceil(exact(each.epochs) * self.steps_per_epoch))
            for each in phases
        ]

    @property
    def steps(self) -> int:
        return sum(steps for _, steps in self.phases)

    @model_validator(mode="after")
    def _can_be_run(self) -> Self:
        check_batch(self.records, self.batch_size)
        if self.steps > MOST_STEPS:
            raise InputError(
                f"That would take {number(self.steps)} steps; the limit is {number(MOST_STEPS)}. "
                "Raise the batch size or lower the epochs first."
            )
        return self


def check_batch(records: int, batch_size: int) -> None:
    batch, whole = number(batch_size), number(records)
    if batch_size > records:
        raise InputError(f"A batch of {batch} cannot be drawn from only {whole} records.")
    if records > _MOST_BATCHES * batch_size:
        raise InputError(
            f"A batch must hold at least a millionth of the records: with {whole} records that "
            f"is {number(math.ceil(records / _MOST_BATCHES))}, not {batch}. "
            "Raise the batch size first."
        )
