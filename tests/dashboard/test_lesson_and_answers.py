import pytest

from epsilon_desk.scenarios.examples import EXAMPLES
from epsilon_desk.scenarios.lesson.cases import STEPS
from epsilon_desk.scenarios.scenario import Scenario
from tests.dashboard.desk import Desk

PURPOSE = "What is being assessed, and why?"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("", "Type a number first"), ("soon", "is not a number"), ("-1", "from 0 to 694,444")],
)
def test_a_bad_guess_is_refused_and_shows_nothing(typed, cause):
    desk = Desk("lesson", lesson="3____")
    desk.widget("text_input", "Your guess").set_value(typed)
    desk.press("Show the answer")
    assert cause in desk.text
    assert "8 hours" not in desk.text


@pytest.mark.parametrize("place", range(len(STEPS)))
def test_a_case_is_tried_on_a_scenario_of_its_own(place):
    desk = Desk("lesson", EXAMPLES[1], lesson=f"{place}_500_5_5_5")
    desk.press("Try this case with the sliders")
    before, slider = desk.text, desk.app.select_slider[0]
    desk.set("select_slider", slider.label, float(slider.options[-1].replace(",", "")))
    assert desk.text != before
    desk.press("Back to the lesson")
    assert "You guessed" in desk.text
    assert desk.scenario == EXAMPLES[1]


def test_the_guesses_of_an_old_link_are_kept_and_open_no_quiz():
    old = Scenario().edited({"guesses.on": True, "guesses.error": 500})
    desk = Desk("scaling_wall", old)
    assert "Not quite: marginal" in desk.text
    desk.go("lesson")
    assert "You guessed $500" in desk.text


def test_the_lesson_closes_with_what_was_learned():
    desk = Desk("lesson", lesson="4_1_1_1_1")
    assert all(step.moral in desk.text for step in STEPS)
    desk.press("Start again")
    assert "question 1 of 4" in desk.text
    assert "are damaged" in Desk("lesson", lesson="1_x").text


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
    desk.press("Open")
    assert "That also replaced your answers" in desk.text
    desk.go("overview")
    desk.go("scenarios")
    desk.press("Bring back those answers")
    assert desk.widget("text_area", PURPOSE).value == "Pay by site"
