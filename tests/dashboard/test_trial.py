"""The model trial's page, its work in the background, and its command."""

import threading

import pytest

from epsilon_desk.trials.sweep import Trial, tasks
from epsilon_desk_ui.framework import streamlit_internals
from epsilon_desk_ui.trial import job
from tests.dashboard.desk import Desk, uploaded
from tests.trials.making import contents, people, trial_of

STAFF = contents(people(600).assign(name=[f"Secret {n}" for n in range(600)]))


def finished(desk):
    for thread in threading.enumerate():
        if thread.name == job.NAME:
            thread.join()
    desk.run()
    desk.run()  # The folds that have appeared are now open.
    return desk.text


def ready():
    desk = uploaded("model_trial", STAFF)
    desk.set("selectbox", "Column to predict", "left")
    desk.set("text_input", "Runs at each ε", "1")
    desk.set("text_input", "Epochs", "3")
    return desk


def test_from_a_file_to_points_on_the_frontier():
    desk = ready()
    assert "“name”, which is a likely identifier" in desk.text
    desk.press("Run the trial")
    for said in (
        "Yes: a private model is useful",
        "For internal use",
        "Those rows get no protection",
        "A failed attack proves nothing",
        "they travel in every link",
    ):
        assert said in finished(desk)
    desk.set("selectbox", "Compare the groups in", "team")
    assert "is served worst" in desk.text
    assert desk.scenario == Desk("overview").scenario

    desk.set("text_input", "Your limit on ε, exact value", "0.9")
    desk.press("Try ε = 0.9 too")
    assert "At ε = 0.9 it is right" in finished(desk)
    desk.press("Add the points to the accuracy frontier")
    assert len(desk.scenario.frontier.measured.points) == 9
    desk.go("accuracy_frontier")
    assert "measured" in desk.text


def test_a_wrong_choice_is_explained_and_the_file_stays():
    desk = ready()
    desk.set("selectbox", "Column to predict", "age")
    assert "Sort it into a few bands first" in desk.text
    assert desk.widget("button", "Run the trial").disabled
    assert "600 rows" in desk.text


def test_running_out_of_memory_is_said_on_the_page(monkeypatch):
    def exhaust(*_):
        raise MemoryError

    monkeypatch.setattr(Trial, "work", exhaust)
    desk = ready()
    desk.press("Run the trial")
    assert "the server ran out of memory" in finished(desk)


def test_a_job_stops_once_its_tab_has_closed(monkeypatch):
    monkeypatch.setattr("epsilon_desk_ui.framework.job._SECONDS_WITHOUT_A_TAB", 0)
    monkeypatch.setattr(streamlit_internals, "connection_check", lambda: lambda: False)
    work = job.TrialJob(trial_of(people(200)), tasks(1))
    work.thread.join()
    assert (work.is_running, work.trial.measured, work.failure) == (False, {}, "")


def test_the_command_prints_three_sections_and_no_row(run_command, tmp_path):
    (tmp_path / "staff.csv").write_bytes(STAFF)
    printed = run_command("trial staff.csv --target Left --epsilon 0.9 --runs 2 --pate --by team")
    values = {(row["section"], row["item"]): row["value"] for row in printed.rows}
    for item in ("accuracy", "auc"):
        private, baseline, majority = (
            float(values[section, item]) for section in ("private", "non-private", "majority")
        )
        assert majority < 0.6 < 0.9 * baseline < private < 1
    assert float(values["pate", "epsilon"]) <= 0.9
    assert "Those rows get no protection" in printed.err
    assert b"Secret" not in printed.out + printed.err.encode()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--target left --teachers 5", "--teachers needs --pate"),
        ("--target left --by name", "Groups cannot be compared by “name”"),
        ("--target left --leave-out agee", "agee"),
    ],
)
def test_the_command_refuses_before_it_trains(run_command, tmp_path, options, message):
    (tmp_path / "staff.csv").write_bytes(STAFF)
    assert message in run_command(f"trial staff.csv {options}", 2).err
