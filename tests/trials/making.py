"""Short ways to a trial."""

import numpy as np
import pandas as pd
from scipy.special import expit

from epsilon_desk.foundation.guarantee import Guarantee
from epsilon_desk.tables.reading import Reading
from epsilon_desk.tables.totals import Contents
from epsilon_desk.trials.assessment import assess
from epsilon_desk.trials.groups import grouping_column
from epsilon_desk.trials.problem import Problem, Survey
from epsilon_desk.trials.recipe import Recipe
from epsilon_desk.trials.settings import Demands, Settings
from epsilon_desk.trials.sweep import Trial, tasks


def people(rows=2000, *, signal=2.0, offset=0.0, seed=0):
    """Whether they `left` follows their age and team, as strongly as `signal` says."""
    random = np.random.default_rng(seed)
    age, team = random.normal(size=rows), random.integers(3, size=rows)
    left = random.random(rows) < expit(signal * (age + team - 1) + offset)
    return pd.DataFrame(
        {
            "age": (45 + 10 * age).round(1),
            "team": np.array(["Legal", "Sales", "Support"])[team],
            "shoe": random.integers(36, 46, rows),
            "left": np.where(left, "yes", "no"),
        }
    )


def contents(table):
    return table.to_csv(index=False).encode()


def survey_of(table):
    return Survey(Reading(contents(table), {}, Contents.PEOPLE))


def trial_of(table, **changes):
    settings = Settings.checked({"target": "left", "runs": 1} | changes)
    problem = Problem.of(survey_of(table), settings)
    return Trial(problem, Recipe.of(problem, settings, 1e-5))


def quietly(*_):
    pass


def result_of(table, epsilon=1.0, *, by="", share=85.0, with_pate=False, **changes):
    trial = trial_of(table, **changes)
    trial.work(tasks(epsilon, sweep=False, with_pate=with_pate), quietly)
    column = grouping_column(survey_of(table), by, trial.problem.target)
    return assess(trial, Demands(required_share=share), Guarantee(epsilon=epsilon), column)
