"""The table that this tab's trial reads, and the work that has been done on it."""

from epsilon_desk.tables.totals import Contents
from epsilon_desk.trials import example
from epsilon_desk.trials.problem import Problem, Survey
from epsilon_desk.trials.recipe import Recipe
from epsilon_desk.trials.settings import Demands, Settings
from epsilon_desk.trials.sweep import Task, Trial, tasks
from epsilon_desk_ui.framework import state
from epsilon_desk_ui.tables.uploads import Slot, Upload
from epsilon_desk_ui.trial.job import TrialJob

SLOT = Slot("trial", Contents.PEOPLE)
_IS_MADE_UP = state.Memory("the trial's table is made up", False)
_SURVEY = state.Memory[Survey | None]("surveyed table", None)
_JOB = state.Memory[TrialJob | None]("trial at work", None)


def choice_of_source() -> None:
    SLOT.choice_of_source("Invented patients. It takes a few seconds.", {example.TITLE: _try})


def is_made_up() -> bool:
    return _IS_MADE_UP.get()


def close() -> None:
    _forget_the_work()
    SLOT.empty()
    _IS_MADE_UP.set(False)
    _start_from(Settings(), Demands())


def survey_of(upload: Upload) -> Survey:
    """A new reading, as of another sheet, is a new table."""
    survey = _SURVEY.get()
    if survey is None or survey.reading is not upload.reading:
        _forget_the_work()
        _SURVEY.set(survey := Survey(upload.reading))
    return survey


def trial_of(survey: Survey) -> Trial:
    """For the present settings. The last one is kept until another starts, in case they return."""
    settings, last = state.draft(Settings), _JOB.get()
    if last and last.trial.recipe.settings != settings:
        last.cancel()
    problem = Problem.of(survey, settings)
    recipe = Recipe.of(problem, settings, state.scenario().guarantee.delta)
    return last.trial if last and last.trial.recipe == recipe else Trial(problem, recipe)


def wanted() -> list[Task]:
    return tasks(state.scenario().guarantee.epsilon)


def start(trial: Trial) -> None:
    if running(trial):
        return
    _stop()
    _JOB.set(TrialJob(trial, wanted()))


def running(trial: Trial) -> TrialJob | None:
    job = _JOB.get()
    return job if job and job.trial is trial and job.is_running else None


def failure(trial: Trial) -> str:
    job = _JOB.get()
    return job.failure if job and job.trial is trial else ""


def _stop() -> None:
    if job := _JOB.get():
        job.cancel()


def _forget_the_work() -> None:
    _stop()
    _JOB.set(None)
    _SURVEY.set(None)


def _try() -> None:
    upload = SLOT.put(example.TITLE, example.contents())
    _IS_MADE_UP.set(True)
    _start_from(example.SETTINGS, example.DEMANDS)
    start(trial_of(survey_of(upload)))


def _start_from(settings: Settings, demands: Demands) -> None:
    state.replace_part(settings)
    state.replace_part(demands)
    state.remount_widgets()
