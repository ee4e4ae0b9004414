"""The work of a trial, kept as it is done, so that it can be stopped and taken up again."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property, partial
from typing import Any, NamedTuple, TypeVar

import numpy as np

from epsilon_desk.accounting import Mechanism
from epsilon_desk.trials import pate
from epsilon_desk.trials.descent import Progress, train
from epsilon_desk.trials.features import Indices, Labelled
from epsilon_desk.trials.models import Model
from epsilon_desk.trials.problem import Problem, Split
from epsilon_desk.trials.recipe import Recipe
from epsilon_desk.trials.scores import Score, Scores

SWEEP = (0.1, 0.2, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0)

_Found = TypeVar("_Found")


class Method(StrEnum):
    NON_PRIVATE = "non-private"
    DP_SGD = "private"
    PATE = "pate"


class Task(NamedTuple):
    method: Method
    epsilon: float = 0.0


BASELINE = Task(Method.NON_PRIVATE)


def tasks(limit: float, *, sweep: bool = True, with_pate: bool = True) -> list[Task]:
    """Those that the verdict needs come first."""
    epsilons = dict.fromkeys((limit, *(SWEEP if sweep else ())))
    methods = (Method.DP_SGD, Method.PATE)[: 1 + with_pate]
    return [BASELINE, *(Task(method, each) for method in methods for each in epsilons)]


@dataclass(frozen=True, eq=False)
class Measurement:
    """The runs of one task. Without privacy there is no `noise` and no `mechanism`."""

    task: Task
    noise: float | None
    mechanism: Mechanism | None
    models: Sequence[Model]
    scores: Scores

    @property
    def epsilon(self) -> float:
        return self.task.epsilon


@dataclass(eq=False)
class Trial:
    problem: Problem
    recipe: Recipe
    measured: dict[Task, Measurement] = field(default_factory=dict)
    _votes: dict[int, Indices] = field(default_factory=dict)
    _found: dict[Hashable, Any] = field(default_factory=dict)

    @cached_property
    def split(self) -> Split:
        return self.problem.split(self.random("split"))

    def lacking(self, wanted: Iterable[Task]) -> list[Task]:
        return [each for each in wanted if each not in self.measured]

    def work(self, wanted: Sequence[Task], progress: Callable[[Task, float], None]) -> None:
        """`progress` is told the share of all `wanted` that is done. It may raise, to stop."""
        for task in self.lacking(wanted):
            done = len(wanted) - len(self.lacking(wanted))

            def report(share: float, task: Task = task, done: int = done) -> None:
                progress(task, (done + share) / len(wanted))

            # Replaced, not changed, since a page may be reading it from another thread.
            self.measured = self.measured | {task: self._measure(task, report)}

    def once(self, work: Callable[..., _Found], *arguments: Hashable) -> _Found:
        """`work(self, *arguments)`, kept here: no process-wide cache may outlive the rows."""
        if (work, *arguments) not in self._found:
            self._found[work, *arguments] = work(self, *arguments)
        found: _Found = self._found[work, *arguments]
        return found

    def _measure(self, task: Task, progress: Progress) -> Measurement:
        recipe, noise, mechanism = self.recipe, None, None
        if task != BASELINE:
            how = recipe.ensemble if task.method is Method.PATE else recipe.private
            noise = how.noise_for(task.epsilon, recipe.delta)
            mechanism = how.mechanism(noise)
        fit, runs = (
            self._student if task.method is Method.PATE else self._trained,
            recipe.settings.runs,
        )

        def report(run: int, share: float) -> None:
            progress((run + share) / runs)

        models = [fit(noise, run, partial(report, run)) for run in range(runs)]
        held_out = self.split.held_out
        scores = [Score.of(each.log_chances(held_out.features), held_out.labels) for each in models]
        return Measurement(task, noise, mechanism, models, Scores(scores))

    def _trained(self, noise: float | None, run: int, progress: Progress) -> Model:
        examples, random = self.split.training, self.random("training", run)
        model = (
            Model.network(examples, random)
            if self.recipe.settings.model == "network"
            else Model.logistic(examples.features.width, examples.classes)
        )
        schedule = self.recipe.baseline if noise is None else self.recipe.private
        train(model, examples, schedule, noise, random, progress)
        return model

    def _student(self, noise: float | None, run: int, progress: Progress) -> Model:
        assert noise is not None
        ensemble, examples = self.recipe.ensemble, self.split.training
        if run not in self._votes:  # The teachers are the same at every ε.
            parts = ensemble.parts(len(examples), self.random("parts", run))
            self._votes[run] = ensemble.votes(examples, parts, progress)
        progress(1)
        answers = pate.noisy_answers(self._votes[run], noise, self.random("answers", run))
        return pate.student(Labelled(ensemble.public(examples), answers, examples.classes))

    def random(self, purpose: str, run: int = 0) -> np.random.Generator:
        """The same at every ε, so that a point does not depend on which others were asked for."""
        return np.random.default_rng([self.recipe.settings.seed, run, *purpose.encode()])
