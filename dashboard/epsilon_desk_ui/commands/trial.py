"""`epsilon-desk trial`. Standard output is the report, which is for internal use."""

from argparse import Namespace

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.guarantee import Guarantee
from epsilon_desk.tables.totals import Contents
from epsilon_desk.trials import explanation, sentences
from epsilon_desk.trials.assessment import assess
from epsilon_desk.trials.groups import grouping_column
from epsilon_desk.trials.problem import Problem, Survey
from epsilon_desk.trials.recipe import Recipe
from epsilon_desk.trials.report import trial_csv
from epsilon_desk.trials.settings import Demands, Settings
from epsilon_desk.trials.sweep import Task, Trial, tasks
from epsilon_desk_ui.commands.flags import flag
from epsilon_desk_ui.commands.options import read_model, reading_file
from epsilon_desk_ui.commands.output import show_progress, tell, write


def run(options: Namespace) -> None:
    for name in ("teachers", "answers"):
        if getattr(options, name) and not options.pate:
            raise InputError(f"{flag(name)} needs --pate.")
    guarantee, demands = read_model(Guarantee, options), read_model(Demands, options)
    columns = {"target": options.target, "left_out": options.leave_out, "kept": options.keep}
    settings = read_model(Settings, options, **columns)
    with reading_file(options, Contents.PEOPLE) as reading:
        survey = Survey(reading)
        problem = Problem.of(survey, settings)
    by = grouping_column(survey, options.by or "", problem.target)
    del reading, survey  # The file's text is as large as all that training needs.
    trial = Trial(problem, Recipe.of(problem, settings, guarantee.delta))
    tell(problem.remarks())
    trial.work(tasks(guarantee.epsilon, sweep=options.sweep, with_pate=options.pate), _show)
    result = assess(trial, demands, guarantee, by)
    findings = explanation.explain(result)
    verdict, about_pate = (
        findings.verdict,
        [sentences.about_pate(trial.recipe.ensemble)] * options.pate,
    )
    tell(
        [
            f"{verdict.label}. {verdict.sentence}",
            *findings.cautions,
            *about_pate,
            explanation.INTERNAL,
        ]
    )
    write(trial_csv(result))


def _show(_: Task, share: float) -> None:
    show_progress("Training", share)
