"""A trial as a report CSV. Accuracy, AUC and an attack's rates are shares of 1."""

from collections.abc import Iterator

from epsilon_desk.foundation.figures import (
    REPORT_DIGITS,
    Basis,
    Figure,
    Real,
    cost,
    round_down,
    round_up,
)
from epsilon_desk.foundation.wording import number
from epsilon_desk.tables.writing import figures_csv
from epsilon_desk.trials import explanation
from epsilon_desk.trials.assessment import Audit, TrialResult
from epsilon_desk.trials.groups import Breakdown
from epsilon_desk.trials.scores import Scores
from epsilon_desk.trials.sentences import FAILED_ATTACK
from epsilon_desk.trials.sweep import Measurement, Method

_SHARE = "share"


def trial_csv(result: TrialResult) -> bytes:
    return figures_csv((name, each) for name, figures in _sections(result) for each in figures)


def _sections(result: TrialResult) -> Iterator[tuple[str, Iterator[Figure]]]:
    """A method's own name heads its results at the judged ε."""
    yield "trial", _summary(result)
    yield "settings", _settings(result)
    judged = result.judged.epsilon if result.judged else None
    measured = sorted((*result.private, *result.pate), key=lambda each: each.epsilon != judged)
    yield "non-private", _scores(result.baseline.scores)
    yield "majority", _majority(result)
    for each in measured:
        where = f" at epsilon {number(each.epsilon)}" if each.epsilon != judged else ""
        yield f"{each.task.method}{where}", _measurement(result, each)
    if result.breakdown:
        yield "groups", _groups(result.breakdown)
    if result.audit:
        yield "attack", _attacks(result.audit)


def _measured(item: str, value: Real | None) -> Figure:
    rounded = None if value is None else round_down(value, REPORT_DIGITS)
    return Figure(item, rounded, _SHARE, Basis.MEASURED)


def _summary(result: TrialResult) -> Iterator[Figure]:
    findings, lowest, problem = explanation.explain(result), result.lowest_useful, result.problem
    yield Figure("use", explanation.INTERNAL, basis=Basis.ASSUMED)
    yield Figure("useful within the limit", result.outcome.value)
    yield Figure("verdict", f"{findings.verdict.label}. {findings.verdict.sentence}")
    epsilon = lowest.epsilon if lowest else None
    yield Figure("lowest useful epsilon tried", epsilon, basis=Basis.MEASURED)
    for at, text in enumerate((*findings.cautions, *problem.remarks()), 1):
        yield Figure(f"note {at}", text)
    for item, count in (
        ("training rows", problem.training_rows),
        ("held-out rows", problem.held_out_rows),
        ("rows with no target", problem.target.missing),
        ("missing cells", problem.missing_cells),
        ("classes", len(problem.answers.names)),
    ):
        yield Figure(item, count, basis=Basis.MEASURED)


def _settings(result: TrialResult) -> Iterator[Figure]:
    recipe, settings = result.recipe, result.recipe.settings

    def given(item: str, value: float, asked_for: float | None) -> Figure:
        return Figure(item, value, basis=Basis.INPUT if value == asked_for else Basis.COMPUTED)

    for item, value, unit in (
        ("target", result.problem.target.name, ""),
        ("columns used", ", ".join(each.name for each in result.problem.inputs), ""),
        ("epsilon limit", result.guarantee.epsilon, ""),
        ("required share", result.demands.required_share, "%"),
        ("model", settings.model, ""),
        ("runs", settings.runs, ""),
        ("seed", settings.seed, ""),
        ("epochs", settings.epochs, ""),
    ):
        yield Figure(item, value, unit, Basis.INPUT)
    yield given("delta", recipe.delta, result.guarantee.delta)
    yield given("batch", recipe.private.batch, settings.batch)
    yield given("clipping norm", recipe.private.clipping_norm, settings.clipping_norm)
    yield Figure("steps", recipe.private.steps)
    if result.pate:
        yield given("teachers", recipe.ensemble.teachers, settings.teachers)
        yield given("unprotected public rows", recipe.ensemble.answers, settings.answers)


def _scores(scores: Scores) -> Iterator[Figure]:
    yield _measured("accuracy", scores.accuracy)
    yield _measured("auc", scores.auc)
    for item, runs in (("accuracy", scores.accuracies), ("auc", scores.aucs)):
        yield _measured(f"{item} of the worst run", min(runs, default=None))
        yield _measured(f"{item} of the best run", max(runs, default=None))


def _majority(result: TrialResult) -> Iterator[Figure]:
    yield _measured("accuracy", result.commonest_accuracy)
    yield Figure("auc", 0.5, _SHARE)
    yield Figure("answer", result.problem.answers.names[0], basis=Basis.MEASURED)


def _measurement(result: TrialResult, measurement: Measurement) -> Iterator[Figure]:
    assert measurement.mechanism
    yield from _scores(measurement.scores)
    yield _measured("share of the baseline", result.share_kept(measurement))
    is_clear = measurement.scores.clearly_beats_the_commonest
    yield Figure("clearly beats the majority", "yes" if is_clear else "no")
    yield cost("epsilon", measurement.mechanism.epsilon_at(result.recipe.delta))
    is_pate = measurement.task.method is Method.PATE
    yield cost("noise on each count" if is_pate else "noise multiplier", measurement.noise)


def _groups(breakdown: Breakdown) -> Iterator[Figure]:
    yield Figure("column", breakdown.column.name, basis=Basis.INPUT)
    for item, group in (
        ("worst served", breakdown.worst_served),
        ("hardest hit", breakdown.hardest_hit),
    ):
        yield Figure(item, group.name if group else None, basis=Basis.MEASURED)
    for group in breakdown.groups:
        name = f"group {group.name}"
        yield Figure(f"{name}: held-out rows", group.rows, basis=Basis.MEASURED)
        for method, scores in (("private", group.private), ("non-private", group.baseline)):
            yield _measured(f"{name}: {method} accuracy", scores.accuracy)
            yield _measured(f"{name}: {method} auc", scores.auc)
        yield _measured(f"{name}: majority accuracy", group.private.of_the_commonest)


def _attacks(audit: Audit) -> Iterator[Figure]:
    yield Figure("note", FAILED_ATTACK, basis=Basis.ASSUMED)
    attacks = {"private": audit.private, "non-private": audit.baseline}
    for name, attack in attacks.items():
        leaks = "yes" if attack.shows_leakage else "no"
        yield Figure(f"{name}: leakage shown", leaks, basis=Basis.MEASURED)
    for at, bound in enumerate(audit.bound):
        hits_at = f"hits at {number(audit.private.curve[at].false_alarms)} false alarms"
        yield cost(f"bound: {hits_at}", bound, _SHARE)
        for name, attack in attacks.items():
            hits = attack.curve[at]
            yield _measured(f"{name}: {hits_at}, lower limit", hits.lowest)
            for suffix, value in (("", hits.measured), (", upper limit", hits.highest)):
                rounded = round_up(value, REPORT_DIGITS)
                yield Figure(f"{name}: {hits_at}{suffix}", rounded, _SHARE, Basis.MEASURED)
