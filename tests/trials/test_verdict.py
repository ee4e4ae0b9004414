import csv
import io
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from epsilon_desk.checks.frontier.check import FRONTIER
from epsilon_desk.foundation.figures import Basis
from epsilon_desk.foundation.findings import Status
from epsilon_desk.foundation.guarantee import Guarantee
from epsilon_desk.scenarios import links
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk.trials.assessment import TrialOutcome, assess
from epsilon_desk.trials.explanation import explain
from epsilon_desk.trials.report import trial_csv
from epsilon_desk.trials.scores import Score, Scores
from epsilon_desk.trials.sentences import about_groups
from epsilon_desk.trials.settings import Demands
from epsilon_desk.trials.sweep import tasks
from epsilon_desk.trials.to_frontier import with_measured_points
from tests.trials.making import people, quietly, result_of, trial_of


@pytest.fixture(scope="module")
def swept():
    trial = trial_of(people(600), runs=2, epochs=5)
    trial.work(tasks(0.01), quietly)
    return trial


def judged(trial, epsilon, share=85.0):
    return assess(trial, Demands(required_share=share), Guarantee(epsilon=epsilon), None)


def test_auc_is_mann_whitneys_and_counts_a_tie_as_half():
    random = np.random.default_rng(0)
    labels = random.integers(3, size=300)
    chances = (random.normal(size=(3, 300)) + np.eye(3)[labels].T).round()
    areas = []
    for answer, scores in enumerate(chances):
        yes, no = scores[labels == answer], scores[labels != answer]
        areas.append(stats.mannwhitneyu(yes, no).statistic / (len(yes) * len(no)))
    score = Score.of(chances, labels)
    assert score.auc == pytest.approx(np.mean(areas))
    assert score.accuracy == Fraction(int((chances.argmax(axis=0) == labels).sum()), 300)


@pytest.mark.parametrize(
    ("rows", "wins", "loses", "is_clear"),
    [(100, 12, 1, True), (100, 12, 6, False), (100_000, 500, 100, False), (100, 0, 0, False)],
    ids=["clear", "could be luck", "too small to matter", "the same answers"],
)
def test_clearly_better_means_beyond_chance_and_by_enough(rows, wins, loses, is_clear):
    score = Score(rows, rows * 8 // 10, wins, loses, None)
    assert Scores([score]).clearly_beats_the_commonest == is_clear


def test_keeping_the_required_share_by_learning_nothing_is_no_pass():
    result = result_of(people(signal=2.5, offset=-3.5), 0.01)
    assert result.commonest_accuracy > result.required_accuracy
    assert result.outcome is TrialOutcome.NOT_MET
    assert "does not clearly beat the" in explain(result).verdict.sentence


def test_privacy_is_not_blamed_where_nothing_can_be_learned():
    result = result_of(people(signal=0, offset=-2))
    assert result.share_kept(result.judged) > 0.85
    assert explain(result).verdict.label == "No, but privacy is not the cause"


def test_the_verdict_follows_the_limit_and_names_the_lowest_epsilon_that_works(swept):
    assert explain(judged(swept, 10)).verdict.status is Status.PASS
    strict = judged(swept, 0.01)
    lowest = strict.lowest_useful.epsilon
    assert explain(strict).verdict.sentence.endswith(
        f"the lowest ε that is accurate enough is {lowest:g}."
    )
    assert not any(isinstance(fix.inputs, Guarantee) for fix in explain(strict).fixes)
    assert judged(swept, lowest).outcome is TrialOutcome.MET
    assert judged(swept, 0.02).outcome is TrialOutcome.NOT_TRIED


def test_a_rows_epsilon_is_not_passed_off_as_a_households(swept):
    result = replace(judged(swept, 3), guarantee=Guarantee(epsilon=3, unit="household"))
    assert explain(result).verdict.status is Status.MARGINAL


def test_the_group_whose_answers_are_chance_is_named_and_a_tiny_one_is_not():
    table, random = people(signal=4), np.random.default_rng(1)
    table["site"] = ["North"] * 1400 + ["=Island"] * 560 + ["Tiny"] * 40
    table.loc[1400:1959, "left"] = random.choice(["yes", "no"], 560)
    table.loc[1960:, "left"] = np.where(table.loc[1960:, "left"] == "yes", "no", "yes")
    result = result_of(table, by="Site", left_out=["site"])
    groups = result.breakdown.groups
    assert about_groups(result.breakdown).startswith("“=Island” is served worst")
    assert [each.can_be_judged for each in groups] == [True, True, False]
    right = sum(each.private.accuracy * each.rows for each in groups)
    assert right == result.judged.scores.accuracy * 500
    assert b"worst served,'=Island" in trial_csv(result)


def test_amounts_are_compared_in_quarters():
    names = [each.name for each in result_of(people(), by="age").breakdown.groups]
    assert [name.split()[0] for name in names] == ["Up", "Over", "Over", "Over"]


def test_a_column_that_gives_the_answer_away_is_pointed_out():
    table = people(400)
    table["leaving pay"] = (table["left"] == "yes") * table["age"]
    (giveaway,) = explain(result_of(table)).cautions
    assert giveaway.startswith("“leaving pay” alone")


@pytest.mark.parametrize(
    ("heading", "rows_each", "left_out", "outcome"),
    [
        ("patient_id", 40, False, TrialOutcome.MET_FOR_ONE_ROW),
        ("patient_id", 2, True, TrialOutcome.MET_FOR_ONE_ROW),
        ("surname", 2, False, TrialOutcome.MET),
    ],
)
def test_people_with_several_rows_are_noticed(heading, rows_each, left_out, outcome):
    table = people().assign(**{heading: np.arange(2000) // rows_each})
    result = result_of(table, left_out=[heading] * left_out)
    assert result.outcome is outcome
    assert explain(result).cautions[0].startswith(f"Values repeat in “{heading}”")


def test_the_report_has_each_point_once_and_no_epsilon_above_its_heading(swept):
    result = judged(swept, 1)
    rows = list(csv.DictReader(io.StringIO(trial_csv(result).decode("utf-8-sig"))))
    values = {(row["section"], row["item"]): row["value"] for row in rows}
    assert len(values) == len(rows)
    for each in (*result.private, *result.pate):
        section = each.task.method + f" at epsilon {each.epsilon:g}" * (each.epsilon != 1)
        assert 0.98 * each.epsilon < float(values[section, "epsilon"]) <= each.epsilon
        assert float(values[section, "accuracy"]) == pytest.approx(each.scores.accuracy, abs=1e-5)


def test_measured_points_join_the_frontier_beside_typed_ones_and_name_no_column(swept):
    typed = [{"epsilon": 2, "accuracy": 70}]
    scenario, result = Scenario().edited({"frontier.own_points": typed}), judged(swept, 1)
    frontier = with_measured_points(scenario.frontier, result, is_made_up=False)
    assert frontier.own_points == scenario.frontier.own_points
    assert frontier.required_accuracy >= 100 * result.required_accuracy
    assert frontier.required_accuracy > frontier.measured.commonest_accuracy
    for point, each in zip(frontier.measured.points, result.private, strict=True):
        assert point.epsilon == each.epsilon
        assert 0 <= 100 * each.scores.accuracy - Fraction(str(point.accuracy)) < 0.1
    linked = links.from_token(links.to_token(scenario.with_part(frontier)))
    assert linked.frontier == frontier
    assert "left" not in frontier.model_dump_json()
    figures = FRONTIER.explain(FRONTIER.assess(linked)).figures
    bases = {each.basis for each in figures}
    assert Basis.MEASURED in bases
    assert Basis.PUBLISHED not in bases
