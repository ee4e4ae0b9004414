from dataclasses import replace
from fractions import Fraction

import pytest

from epsilon_desk.foundation.findings import Status
from epsilon_desk.scenarios.lesson.cases import STEPS


def test_the_answers_are_those_worked_out_by_hand():
    kept = Fraction("0.85") * Fraction("0.95") * Fraction("0.8") * 20 / Fraction("22.5")
    minutes = Fraction(1000, 3000) * 24 * 60
    assert [step.example.answer for step in STEPS] == [200_000 / 8, 53, 1000 * kept, minutes]


@pytest.mark.parametrize(
    ("step", "change", "answer"),
    [
        (STEPS[0], {"scaling.people": 16}, "$12,500"),
        (STEPS[1], {"guarantee.epsilon": 6}, "53.64%"),
        (STEPS[2], {"defenses.baseline": 900}, "516.8 tokens/s"),
        (STEPS[3], {"timeline.budget": 5}, "4 hours"),
    ],
)
def test_another_case_would_have_another_answer(step, change, answer):
    assert f"The answer is {answer}" in replace(step, case=step.case.edited(change)).gap(1).sentence


@pytest.mark.parametrize(
    ("guess", "status", "label", "ending"),
    [
        (25_000, Status.PASS, "Right", "(computed)."),
        (23_000, Status.PASS, "Close", "(computed)."),
        (20_000, Status.MARGINAL, "More than you guessed", "(computed)."),
        (500, Status.MARGINAL, "More than you guessed", "about 50 times your guess."),
        (0, Status.MARGINAL, "More than you guessed", "(computed)."),
        (1e-320, Status.MARGINAL, "More than you guessed", "times your guess."),
        (62_500, Status.MARGINAL, "Less than you guessed", "is about 2.5 times that."),
    ],
)
def test_the_gap_in_words(guess, status, label, ending):
    gap = STEPS[0].gap(guess)
    assert (gap.status, gap.label) == (status, label)
    assert gap.sentence.endswith(ending)


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.guess)
def test_each_slider_changes_the_answer_to_its_case(step):
    before = step.check.run(step.case).findings.verdict
    for path in step.sliders:
        value = step.case.value_at(path)
        moved = step.case.edited({path: not value if isinstance(value, bool) else value / 2})
        assert step.check.run(moved).findings.verdict != before, path
