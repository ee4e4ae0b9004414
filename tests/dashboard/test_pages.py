import pytest
from hypothesis import given, settings

from epsilon_desk.checks.registry import CHECKS
from epsilon_desk.checks.scaling.check import SCALING
from epsilon_desk.scenarios import files, links
from epsilon_desk.scenarios.answers import Answers
from epsilon_desk.scenarios.examples import EVERY_CHECK, EXAMPLES
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk_ui.bundle import bundled
from tests.dashboard.desk import Desk
from tests.scenarios.making import typed_on
from tests.strategies import inputs_of

PAGES = sorted(script.stem for script in bundled("pages").glob("*.py"))


@settings(max_examples=12)
@given(inputs_of(Scenario))
def test_every_page_draws_any_scenario_and_leaves_it_unchanged(scenario):
    desk = Desk("overview", scenario)
    for page in PAGES:
        desk.go(page)
        assert desk.scenario == scenario.with_part(Answers())


@pytest.mark.parametrize(
    "page",
    [check.route.replace("-", "_") for check in CHECKS],
)
def test_every_slider_can_go_to_both_ends(page):
    desk = Desk(page)
    labels = [slider.label for slider in desk.app.select_slider]
    assert labels
    for end in (0, -1):
        for label in labels:
            shown = desk.widget("select_slider", label).options[end]
            is_empty = shown == "not stated"
            desk.set("select_slider", label, shown if is_empty else float(shown.replace(",", "")))
            assert desk.widget("text_input", f"{label}, exact value").value == shown * (
                not is_empty
            )


@pytest.mark.parametrize(
    ("page", "label", "stops"),
    [
        ("scaling_wall", "Privacy loss ε", {"0.01", "20"}),
        ("scaling_wall", "People in the group", {"10", "100,000,000"}),
        ("budget_timeline", "Total budget ε", {"0.1", "100"}),
        ("budget_timeline", "ε per query", {"0.0001", "1"}),
        ("budget_timeline", "Queries a day", {"1", "10,000,000"}),
    ],
)
def test_slider_ranges(page, label, stops):
    assert stops <= set(Desk(page, EVERY_CHECK).widget("select_slider", label).options)


def test_a_typed_value_moves_the_slider_and_reaches_other_views():
    desk = Desk("scaling_wall")
    desk.set("text_input", "Privacy loss ε, exact value", "2,907")
    assert "must be a number from 0.001 to 100, not “2,907”" in desk.text
    desk.set("text_input", "Privacy loss ε, exact value", "2.907")
    assert desk.widget("select_slider", "Privacy loss ε").value == 2.907
    desk.go("accuracy_frontier")
    assert "Yes: both can be met" in desk.text


def test_a_refused_value_changes_nothing():
    desk = Desk("scaling_wall")
    desk.set("text_input", "Highest value ($)", "-5")
    assert "The highest value (-5) must be above the lowest (0)" in desk.text
    assert desk.scenario == Scenario()
    assert desk.widget("text_input", "Highest value ($)").value == "200,000"


def test_a_fix_is_one_click():
    desk = Desk("scaling_wall")
    desk.press("Use 2,000 people")
    assert desk.scenario.scaling.people == 2000
    assert "Yes: the figure is useful" in desk.text


def test_a_half_typed_row_waits_in_its_form():
    desk = Desk("scaling_wall")
    desk.widget("text_input", "Group", -1).set_value("Board")
    desk.press("Add")
    assert "“People” must be a whole number" in desk.text
    assert desk.widget("text_input", "Group", -1).value == "Board"
    desk.widget("text_input", "People", -1).set_value("6")
    desk.press("Add")
    assert desk.scenario.scaling.model_dump()["groups"] == ({"name": "Board", "people": 6},)


def test_removing_a_row_can_be_undone():
    mine = typed_on(SCALING, {"scaling.groups": [{"name": name, "people": 9} for name in "ABC"]})
    desk = Desk("scaling_wall", mine)
    desk.press("Remove", 1)
    assert [each.name for each in desk.scenario.scaling.groups] == ["A", "C"]
    desk.press("Undo")
    assert desk.scenario == mine


def test_layers_are_added_required_and_stacked():
    desk = Desk("defense_waterfall")
    desk.app.button(key="add-Confidential computing").click()
    desk.run()
    desk.set("text_input", "Speed you need (tokens/s), exact value", "700")
    desk.set("multiselect", "Layers you must keep", ["DP-SGD"])
    desk.press("Use this")
    on = [layer.name for layer in desk.scenario.defenses.layers if layer.on]
    assert on == ["Output perturbation", "Rate limiting", "DP-SGD"]
    assert "Yes: target met" in desk.text


def test_choosing_a_task_chooses_its_fullest_series():
    desk = Desk("accuracy_frontier")
    desk.set("selectbox", "A task like yours", "Chest X-rays (CheXpert)")
    assert desk.scenario.frontier.series == "chexpert-nfnet-pretrained"


def test_opening_an_example_can_be_undone():
    mine = Scenario(name="Mine")
    desk = Desk("overview", mine)
    desk.press(EXAMPLES[0].name)
    desk.press(EXAMPLES[0].name)
    assert desk.scenario == EXAMPLES[0]
    desk.press("Undo")
    assert desk.scenario == mine


def test_a_bad_address_says_what_is_shown_instead():
    desk = Desk("overview", token=links.to_token(EXAMPLES[0])[:60])
    assert "The link is cut off" in desk.text
    assert "This is the default scenario instead" in desk.text


def test_save_rename_load_and_delete():
    desk = Desk("scenarios", EXAMPLES[0])
    desk.press("Save")
    desk.set("text_input", "Scenario name", "Second")
    desk.press("Save")
    desk.widget("text_input", "New name").set_value("Second")
    desk.press("OK")
    assert "already called “Second”" in desk.text
    desk.widget("text_input", "New name").set_value("First")
    desk.press("OK")
    desk.press("Open")
    assert desk.scenario == EXAMPLES[0].edited({"name": "First"})
    desk.press("Delete", 1)
    assert [each.value for each in desk.app.text_input if each.label == "New name"] == ["First"]
    desk.press("Undo")
    assert desk.widget("multiselect", "Up to 4 saved scenarios").value == ["First", "Second"]


def test_saving_twice_keeps_the_undo_and_what_is_deleted_or_replaced_can_be_restored():
    first = typed_on(SCALING, {"name": "Mine", "scaling.people": 77})
    desk = Desk("scenarios", first)
    desk.press("Save")
    desk.set("text_area", "Notes", "Second thoughts")
    desk.press("Save")
    desk.press("Save")
    desk.press("Undo")
    desk.press("Open")
    assert desk.scenario == first
    desk.press("Delete")
    desk.go("risk")
    desk.go("scenarios")
    desk.press("Restore")
    assert [each.value for each in desk.app.text_input if each.label == "New name"] == ["Mine"]


def test_a_bad_file_or_link_leaves_the_current_work():
    mine = Scenario(name="Mine")
    desk = Desk("scenarios", mine)
    desk.app.file_uploader[0].upload("cut.json", files.to_file(EXAMPLES[0])[:500])
    desk.run()
    assert "The file is cut off" in desk.text
    desk.widget("text_input", "A link, from this or any other Epsilon Desk").set_value("?s=9.x")
    desk.press("Open link")
    assert "newer Epsilon Desk" in desk.text
    assert desk.scenario == mine


def test_a_batch_larger_than_the_data_is_refused_and_nothing_is_lost():
    desk = Desk("training_run")
    desk.set("text_input", "Training records, exact value", "100")
    assert "A batch of 256 cannot be drawn from only 100 records" in desk.text
    assert desk.scenario == Scenario()


def test_a_phase_and_a_cap_are_added_and_the_cap_taken_off_again():
    desk = Desk("training_run")
    for label, value in (("Phase name", "Tuning"), ("Epochs", "5"), ("Noise multiplier", "0.9")):
        desk.widget("text_input", label).set_value(value)
    desk.press("Add")
    desk.set("text_input", "Batch cap (records)", "300")
    assert desk.scenario.training.phases == [(1.1, 14_063), (0.9, 1172)]
    assert "300 (your plan)" in desk.text
    desk.set("text_input", "Batch cap (records)", "")
    assert "No cap (your plan)" in desk.text


def test_scenarios_saved_while_the_database_is_away_move_into_it(own_database):
    own_database.write_text("Not a database. " * 99)
    desk = Desk("scenarios", EXAMPLES[0])
    desk.press("Save")
    assert "The database is damaged" in desk.text
    assert "gone once you reload" in desk.text
    own_database.unlink()
    desk.run()
    assert "gone once you reload" not in desk.text
    assert EXAMPLES[0].name in Desk("scenarios").text
