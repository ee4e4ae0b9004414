"""Model trials with the default settings on two public tables, which lie beside the repository.

python -m benchmarks.trial_accuracy
"""

import sys
from pathlib import Path

from epsilon_desk.foundation.guarantee import Guarantee
from epsilon_desk.tables.reading import Reading
from epsilon_desk.tables.totals import Contents
from epsilon_desk.trials.assessment import TrialResult, assess
from epsilon_desk.trials.explanation import explain
from epsilon_desk.trials.problem import Problem, Survey
from epsilon_desk.trials.recipe import Recipe
from epsilon_desk.trials.settings import Demands, Settings
from epsilon_desk.trials.sweep import Trial, tasks
from epsilon_desk.trials.wording import percent, spread, task_text

DATA = Path(__file__).parents[2] / "shared" / "data"
GUARANTEE = Guarantee(epsilon=0.9)
LEAST_SHARE, LEAST_AUC = 0.98, 0.89
LEAST_FOR_PATE, MOST_EPSILON_FOR_PATE = 0.82, 3.5
ADULT = "adult.csv.gz", Settings(target="income")
# The two columns left out are only known after a stay in hospital.
RAND = "rand_hie_year1.csv.gz", Settings(target="hospitalised", left_out=("totadm", "meddol"))


def trial_on(file: str, settings: Settings) -> Trial:
    problem = Problem.of(Survey(Reading((DATA / file).read_bytes(), {}, Contents.PEOPLE)), settings)
    return Trial(problem, Recipe.of(problem, settings, GUARANTEE.delta))


def reported(file: str, settings: Settings) -> TrialResult:
    trial = trial_on(file, settings)
    trial.work(tasks(GUARANTEE.epsilon), lambda *_: None)
    result = assess(trial, Demands(), GUARANTEE, None)
    verdict = explain(result).verdict
    print(f"{file}, {settings.model}. {verdict.label}. {verdict.sentence}")
    for each in (result.baseline, *result.private, *result.pate):
        scores = each.scores
        print(
            f"  {task_text(each.task):18} {percent(scores.accuracy)} "
            f"({spread(scores.accuracies):13}), {percent(result.share_kept(each)):>6} of the "
            f"baseline; AUC {percent(scores.auc)} ({spread(scores.aucs)})"
        )
    return result


def main() -> int:
    adult, _ = reported(*ADULT), reported(*RAND)
    for file, settings in (ADULT, RAND):
        reported(file, settings.edited({"model": "network"}))
    private = adult.judged
    student = [each for each in adult.pate if each.epsilon <= MOST_EPSILON_FOR_PATE][-1]
    return int(
        adult.share_kept(private) < LEAST_SHARE
        or private.scores.auc < LEAST_AUC
        or student.scores.accuracy < LEAST_FOR_PATE
    )


if __name__ == "__main__":
    sys.exit(main())
