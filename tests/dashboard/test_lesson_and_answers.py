import pytest

from epsilon_desk.scenarios.examples import EXAMPLES
from epsilon_desk.scenarios.lesson.cases import STEPS
from epsilon_desk.scenarios.scenario import Scenario
from tests.dashboard.desk import Desk

LESSON = Scenario().edited({"guesses.on": True})
PURPOSE = "What is being assessed, and why?"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("", "Type a number first"), ("soon", "is not a number"), ("-1", "from 0 to 694,444")],
)
def test_a_bad_guess_is_refused_and_shows_nothing(typed, cause):
    desk = Desk("budget_timeline", LESSON)
    desk.widget("text_input", "Your guess").set_value(typed)
    desk.press("Show the answer")
    assert cause in desk.text
    assert "8 hours" not in desk.text
    assert desk.scenario == LESSON


def test_a_case_can_be_tried_with_the_sliders_and_the_lesson_left():
    desk = Desk("scaling_wall", LESSON.edited({"guesses.error": 500}))
    desk.press("Try this case with the sliders")
    assert "No: unusable" in desk.text
    desk.press("Back to the lesson")
    assert "You guessed $500" in desk.text
    desk.press("Leave the lesson")
    assert desk.scenario == Scenario().edited({"guesses.error": 500, "scaling.people": 8})


def test_the_overview_gives_nothing_away_and_closes_with_what_was_learned():
    assert "hours" not in Desk("overview", LESSON).text
    desk = Desk("overview", LESSON.edited({step.path: 1 for step in STEPS}))
    assert all(step.moral in desk.text for step in STEPS)
    desk.press("Start again")
    assert desk.scenario == LESSON


def test_an_answer_that_is_too_long_stays_in_its_box():
    desk = Desk("scenarios")
    desk.set("text_area", PURPOSE, "x" * 1001)
    assert "has 1,001 characters; the limit is 1,000" in desk.text
    desk.set("text_input", "Scenario name", "Mine")
    assert desk.widget("text_area", PURPOSE).value == "x" * 1001
    assert "is not kept until you correct it" in desk.text
    desk.set("text_area", PURPOSE, "x" * 1000)
    assert "You have answered 1 of" in desk.text


def test_unsaved_answers_can_be_brought_back_after_loading_another_scenario():
    desk = Desk("scenarios", EXAMPLES[0])
    desk.press("Save")
    desk.set("text_area", PURPOSE, "Pay by site")
    desk.press("Load")
    assert "That also replaced your answers" in desk.text
    desk.go("overview")
    desk.go("scenarios")
    desk.press("Bring back those answers")
    assert desk.widget("text_area", PURPOSE).value == "Pay by site"
