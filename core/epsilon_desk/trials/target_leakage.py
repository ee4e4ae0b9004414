"""Columns that would make a trial look better than it is."""

from collections.abc import Iterator

import numpy as np

from epsilon_desk.trials.features import Labelled
from epsilon_desk.trials.problem import Problem
from epsilon_desk.trials.variables import Variable

_SAMPLE = 5_000
# Of the commonest answer's mistakes, the share that a single column may leave and be suspect.
_MISTAKES_LEFT = 0.02


def giveaways(problem: Problem, training: Labelled) -> Iterator[Variable]:
    """The columns that tell the answer almost by themselves.

    Each row of one half is given the answer of its nearest match in the other.
    """
    sample = training.at(np.arange(min(len(training), _SAMPLE)))
    known, asked = sample.labels[::2], sample.labels[1::2]
    for at, column in enumerate(problem.inputs, 1):
        # Values lie within ±5, so this keeps each category apart.
        keys = 100.0 * sample.features.places[:, at] + sample.features.values[:, at]
        order = keys[::2].argsort()
        between = (keys[::2][order][1:] + keys[::2][order][:-1]) / 2
        guesses = known[order[between.searchsorted(keys[1::2], "right")]]
        if np.count_nonzero(guesses != asked) < _MISTAKES_LEFT * np.count_nonzero(asked):
            yield column
