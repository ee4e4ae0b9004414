"""A vendor's training, from whichever of its settings they state."""

import math
from collections import Counter
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction

from epsilon_desk.checks.claims.handover import Handover
from epsilon_desk.checks.claims.history import ClaimedPhase, TrainingHistory
from epsilon_desk.checks.training.inputs import LEAST_NOISE, MOST_STEPS, check_batch
from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.figures import exact
from epsilon_desk.foundation.wording import counted, number, up

# People round a sample rate when they write it down.
_SLACK = 1.05


@dataclass(frozen=True)
class TrainingSchedule:
    """Its noise, rate and steps are those of the first phase."""

    noise_multiplier: float | None
    records: int | None
    batch_size: int | None
    epochs: float | None
    stated_rate: float | None
    stated_steps: int | None
    _: KW_ONLY
    is_microbatched: bool
    handover: Handover

    @property
    def batches(self) -> Fraction | None:
        """In an epoch, which is 1 ÷ the sample rate."""
        stated = 1 / exact(self.stated_rate) if self.stated_rate else None
        if not (self.records and self.batch_size):
            return stated
        batches = Fraction(self.records, self.batch_size)
        if self.handover.source != "opacus":
            return min(batches, stated or batches)
        if stated:
            return stated
        # Opacus takes its rate from the length of the loader.
        is_dropped = "drops last batch" in self.handover.traits
        return Fraction(math.floor(batches) if is_dropped else math.ceil(batches))

    @property
    def steps(self) -> int | None:
        if self.stated_steps or not (self.epochs and self.batches):
            return self.stated_steps
        steps = exact(self.epochs) * self.batches
        # A rate such as 0.03333333333333333 stands for a thirtieth.
        return math.ceil(steps * (1 - Fraction(1, 10**12)) if self.stated_rate else steps)

    @property
    def all_steps(self) -> int | None:
        return self.steps and self.steps + sum(each.steps for each in self.handover.later_phases)

    @property
    def history(self) -> TrainingHistory | None:
        if not (self.noise_multiplier and self.batches and self.steps):
            return None
        first = ClaimedPhase(self.noise_multiplier, float(1 / self.batches), self.steps)
        return TrainingHistory((first, *self.handover.later_phases)).with_noise_divided(
            self._sensitivity
        )

    def epochs_by_noise(self) -> Counter[float] | None:
        if self.history and (self.stated_steps or self.handover.later_phases):
            return self.history.epochs_by_noise()
        if not (self.epochs and self.noise_multiplier) or self.handover.later_phases:
            return None
        return Counter({self.noise_multiplier / self._sensitivity: math.ceil(self.epochs)})

    @property
    def _sensitivity(self) -> int:
        """One record can turn its microbatch's gradient right round (Ponomareva et al., 2023)."""
        return 2 if self.is_microbatched else 1

    def check(self) -> None:
        if self.records and self.batch_size:
            check_batch(self.records, self.batch_size)
        if self.all_steps and self.all_steps > MOST_STEPS:
            raise InputError(
                f"That comes to {number(self.all_steps)} steps; the limit is {number(MOST_STEPS)}."
            )
        later = (each.noise_multiplier for each in self.handover.later_phases)
        if min([self.noise_multiplier or math.inf, *later]) / self._sensitivity < LEAST_NOISE:
            raise InputError(
                f"With microbatching, the noise multiplier must be at least {2 * LEAST_NOISE}."
            )
        self._check_rate()
        self._check_steps()

    def _check_rate(self) -> None:
        if not (self.stated_rate and self.records and self.batch_size):
            return
        if not _is_about(1 / self.stated_rate, Fraction(self.records, self.batch_size)):
            raise InputError(
                f"Batches of {number(self.batch_size)} from {counted(self.records, 'record')} make "
                f"a sample rate of {up(self.batch_size / self.records)}, "
                f"not {up(self.stated_rate)}."
            )

    def _check_steps(self) -> None:
        if not (self.stated_steps and self.epochs and self.batches and self.all_steps):
            return
        # Earlier training may be in the history too, but no part of this training may be missing.
        steps, expected = self.all_steps, exact(self.epochs) * self.batches
        is_more = bool(self.handover.later_phases) and steps > expected
        if not (
            is_more or abs(steps - expected) < 1 or _is_about(steps / self.epochs, self.batches)
        ):
            raise InputError(
                f"At that sample rate, {counted(self.epochs, 'epoch')} would take "
                f"{counted(round(expected), 'step')}, not {number(steps)}."
            )


def _is_about(found: float, batches: Fraction) -> bool:
    """With the last batch dropped or kept."""
    return math.floor(batches) / _SLACK <= found <= math.ceil(batches) * _SLACK
