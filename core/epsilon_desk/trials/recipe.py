"""A trial's settings with every automatic value worked out, from the table's size alone."""

import math
from dataclasses import dataclass
from typing import Self

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.figures import exact
from epsilon_desk.foundation.guarantee import is_too_large, safe_delta
from epsilon_desk.foundation.wording import number
from epsilon_desk.trials import limits
from epsilon_desk.trials.descent import TrainingSchedule
from epsilon_desk.trials.pate import Ensemble
from epsilon_desk.trials.problem import Problem
from epsilon_desk.trials.settings import USUAL_EPOCHS, Settings

_STEPS_IN_AN_EPOCH = 32
_STEP_SIZES = {"logistic": 0.03, "network": 0.02}
_ROWS_FOR_AN_ANSWER, _MOST_USUAL_ANSWERS = 10, 500


@dataclass(frozen=True)
class Recipe:
    settings: Settings
    delta: float
    private: TrainingSchedule
    # Never shorter than usual: a poor baseline would make privacy look free.
    baseline: TrainingSchedule
    ensemble: Ensemble

    @classmethod
    def of(cls, problem: Problem, settings: Settings, delta: float) -> Self:
        rows = problem.training_rows
        # Half the length of a typical row.
        norm = settings.clipping_norm or round(math.sqrt(len(problem.inputs) + 1) / 2, 1)

        def schedule(batch: int, epochs: float) -> TrainingSchedule:
            steps = math.ceil(exact(epochs) * rows / batch)
            if batch > rows:
                raise InputError(
                    f"A batch of {batch:,} cannot be drawn from {rows:,} training rows."
                )
            if steps > limits.MOST_STEPS:
                raise InputError(
                    f"{number(epochs)} epochs in batches of {batch:,} take {steps:,} steps; the "
                    f"limit is {limits.MOST_STEPS:,}. Use fewer epochs or a larger batch."
                )
            return TrainingSchedule(rows, batch, steps, norm, _STEP_SIZES[settings.model])

        usual_batch = math.ceil(rows / _STEPS_IN_AN_EPOCH)
        return cls(
            settings,
            safe_delta(rows) if is_too_large(delta, rows) else delta,
            schedule(settings.batch or usual_batch, settings.epochs),
            schedule(usual_batch, max(settings.epochs, USUAL_EPOCHS)),
            _ensemble(rows, settings),
        )


def _ensemble(rows: int, settings: Settings) -> Ensemble:
    answers = settings.answers or min(rows // _ROWS_FOR_AN_ANSWER, _MOST_USUAL_ANSWERS)
    # More teachers outvote the noise, but each knows less. This lets both grow with the table.
    teachers = settings.teachers or round(1.5 * math.sqrt(rows))
    if answers + teachers > rows:
        raise InputError(
            f"{rows:,} training rows are too few for {answers:,} PATE answers and {teachers:,} "
            "teachers. Ask for fewer."
        )
    return Ensemble(teachers, answers)
