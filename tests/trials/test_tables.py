"""What a trial makes of a table, and what it refuses."""

import numpy as np
import pandas as pd
import pytest

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.trials import limits
from epsilon_desk.trials.sweep import BASELINE
from tests.trials.making import people, quietly, result_of, trial_of

ROWS = 2400
COLUMNS = {
    "remarks": [f"Spoke with them on day {n} about the move" for n in range(ROWS)],
    "postcode": [f"P{n // 2}" for n in range(ROWS)],
    "who": [f"Person {n}" for n in range(ROWS)],
    "line": range(1, ROWS + 1),
    "country": "NL",
    "rare": ["yes"] * 9 + ["no"] * (ROWS - 9),
}
WIDE = people(ROWS).assign(**COLUMNS)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"target": "country"}, "“country” has only one class"),
        ({"target": "rare"}, "the second commonest answer in “rare” has 9"),
        ({"target": "remarks"}, "is free text with 2,400 different values"),
        ({"target": "postcode"}, "has 1,200 different values. A trial predicts one of 2 to 50"),
        ({"target": "age"}, "Sort it into a few bands first"),
        ({"target": "lefty"}, "lefty"),
        ({"left_out": ["age", "team", "shoe", "rare"]}, "No column is left to learn from"),
        ({"batch": 2000}, "A batch of 2,000 cannot be drawn from 1,800 training rows"),
        ({"batch": 1, "epochs": 100}, "take 180,000 steps; the limit is 100,000"),
        ({"teachers": 1800}, "too few for 180 PATE answers and 1,800 teachers"),
    ],
)
def test_a_refusal_names_its_cause(settings, message):
    with pytest.raises(InputError, match=message):
        trial_of(WIDE, **settings)


def test_the_fewest_rows_work_and_one_fewer_is_refused():
    assert result_of(people(100), with_pate=True).judged.scores.rows == 25
    with pytest.raises(InputError, match="Too few rows: “left” has a value in 99"):
        trial_of(people(99))


@pytest.mark.parametrize(
    ("limit", "value", "message"),
    [
        ("MOST_ROWS", 199, "has 200 rows; a trial takes up to 199"),
        ("MOST_CELLS", 799, "make 800 cells; the limit is 799"),
        ("MOST_INPUTS", 4, "hold 5 amounts and categories between them; the limit is 4"),
    ],
)
def test_a_table_past_a_limit_is_refused(monkeypatch, limit, value, message):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(InputError, match=message):
        trial_of(people(200))


def test_columns_that_cannot_help_are_left_out_with_the_reason():
    assert list(trial_of(WIDE).problem.remarks()) == [
        "Left out “remarks”, which is free text that these models cannot read.",
        "Left out “postcode”, which has 1,200 categories; the limit is 1,000.",
        "Left out “who”, which is a likely identifier: nearly every row has its own value.",
        "Left out “line”, which is a likely identifier.",
        "Left out “country”, which has only one value.",
    ]
    assert "line" in [each.name for each in trial_of(WIDE, kept=["Line"]).problem.inputs]


def test_missing_cells_are_counted_and_can_be_learned_from():
    table = people(400, signal=0).astype(object)
    is_gone = table["left"] == "yes"
    table.loc[is_gone, "age"] = None
    table.loc[:6, "team"] = "N/A"
    table.loc[397:, "left"] = None
    trial = trial_of(table)
    no_target, gaps = trial.problem.remarks()
    assert no_target == "Left out 3 rows with no “left”."
    assert f"({is_gone.sum() + 7} in all): {is_gone.sum()} in “age” and 7 in “team”" in gaps
    trial.work([BASELINE], quietly)
    assert trial.measured[BASELINE].scores.accuracy == 1


def test_huge_amounts_stray_text_dates_and_spellings_do_no_harm():
    table = people()
    clean = result_of(table).baseline.scores.accuracy
    table["age"] = (table["age"] * 1e200).astype(object)
    table.loc[:1, "age"] = [1e300, "ask Payroll"]
    table["hired"] = pd.Timestamp("2020-01-01") + pd.to_timedelta(table.index % 900, "D")
    table.loc[::9, "left"] = table.loc[::9, "left"].str.upper()
    result = result_of(table, by="hired")
    assert sorted(result.problem.answers.names) == ["no", "yes"]
    assert "Taken as missing: 1 cell of text in “age”." in result.problem.remarks()
    assert result.baseline.scores.accuracy == pytest.approx(clean, abs=0.02)


def test_no_held_out_row_is_trained_on_and_each_answer_has_its_share():
    table = people(offset=-2).assign(line=np.arange(2000) * 7.5)
    split = trial_of(table).split
    training, held_out = (
        set(each.features.values[:, -1]) for each in (split.training, split.held_out)
    )
    assert len(training & held_out) <= 2  # The two ends are trimmed to one value each.
    assert split.held_out.labels.mean() == pytest.approx(split.training.labels.mean(), abs=0.003)
