"""Whether any ε within the limit gives a useful model, going by what has been measured."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction

from epsilon_desk.foundation.figures import exact
from epsilon_desk.foundation.guarantee import Guarantee
from epsilon_desk.trials import target_leakage
from epsilon_desk.trials.attack import FALSE_ALARMS, MeasuredAttack
from epsilon_desk.trials.groups import Breakdown
from epsilon_desk.trials.problem import Problem
from epsilon_desk.trials.recipe import Recipe
from epsilon_desk.trials.settings import Demands
from epsilon_desk.trials.sweep import BASELINE, Measurement, Method, Trial
from epsilon_desk.trials.variables import Variable


class TrialOutcome(Enum):
    MET = "yes"
    MET_FOR_ONE_ROW = "only under weaker terms"
    NOT_MET = "no"
    NOTHING_LEARNED = "no, even without privacy"
    NOT_TRIED = "not tried at the limit"


@dataclass(frozen=True)
class Audit:
    """The attack on the first run of each model, and the most that any attack could catch."""

    private: MeasuredAttack
    baseline: MeasuredAttack
    bound: Sequence[float]


@dataclass(frozen=True)
class TrialResult:
    """`private` and `pate` are in order of ε."""

    problem: Problem
    recipe: Recipe
    demands: Demands
    guarantee: Guarantee
    baseline: Measurement
    private: Sequence[Measurement]
    pate: Sequence[Measurement]
    # At the highest ε tried within the limit. The groups and the audit are of this one.
    judged: Measurement | None
    breakdown: Breakdown | None
    audit: Audit | None
    giveaways: Sequence[Variable]

    @property
    def commonest_accuracy(self) -> Fraction:
        return self.baseline.scores.of_the_commonest

    @property
    def required_accuracy(self) -> Fraction:
        return exact(self.demands.required_share) / 100 * self.baseline.scores.accuracy

    def share_kept(self, measurement: Measurement) -> Fraction:
        baseline = self.baseline.scores.accuracy
        return measurement.scores.accuracy / baseline if baseline else Fraction(1)

    def is_useful(self, measurement: Measurement) -> bool:
        scores = measurement.scores
        return scores.accuracy >= self.required_accuracy and scores.clearly_beats_the_commonest

    @property
    def lowest_useful(self) -> Measurement | None:
        return next(filter(self.is_useful, self.private), None)

    @property
    def a_row_is_the_unit(self) -> bool:
        """As far as can be told."""
        if self.guarantee.people_protected_together > 1:
            return False
        return self.guarantee.unit == "record" or not self.problem.people_have_several_rows

    @property
    def outcome(self) -> TrialOutcome:
        limit = self.guarantee.epsilon
        if self.lowest_useful and self.lowest_useful.epsilon <= limit:
            return TrialOutcome.MET if self.a_row_is_the_unit else TrialOutcome.MET_FOR_ONE_ROW
        if not self.judged or self.judged.epsilon != limit:
            return TrialOutcome.NOT_TRIED
        could_learn = self.lowest_useful or self.baseline.scores.clearly_beats_the_commonest
        return TrialOutcome.NOT_MET if could_learn else TrialOutcome.NOTHING_LEARNED


def assess(
    trial: Trial, demands: Demands, guarantee: Guarantee, by: Variable | None
) -> TrialResult:
    """The trial must have its baseline."""
    measured = sorted(trial.measured.values(), key=lambda each: each.epsilon)
    private, pate = (
        [each for each in measured if each.task.method is method]
        for method in (Method.DP_SGD, Method.PATE)
    )
    baseline, breakdown, audit = trial.measured[BASELINE], None, None
    judged = next((each for each in private[::-1] if each.epsilon <= guarantee.epsilon), None)
    if judged:
        audit = trial.once(_audit, judged, baseline)
        breakdown = trial.once(_breakdown, judged, baseline, by) if by else None
    return TrialResult(
        trial.problem,
        trial.recipe,
        demands,
        guarantee,
        baseline,
        private,
        pate,
        judged,
        breakdown,
        audit,
        trial.once(_giveaways),
    )


def _giveaways(trial: Trial) -> list[Variable]:
    return list(target_leakage.giveaways(trial.problem, trial.split.training))


def _audit(trial: Trial, private: Measurement, baseline: Measurement) -> Audit:
    assert private.mechanism
    bound = private.mechanism.tpr_at(FALSE_ALARMS).tolist()
    return Audit(trial.once(_attack, private), trial.once(_attack, baseline), bound)


def _attack(trial: Trial, target: Measurement) -> MeasuredAttack:
    split = trial.split
    return MeasuredAttack.on(
        target.models[0], split.training, split.held_out, trial.random("attack")
    )


def _breakdown(
    trial: Trial, private: Measurement, baseline: Measurement, by: Variable
) -> Breakdown:
    return Breakdown.of(by, trial.split, private, baseline)
