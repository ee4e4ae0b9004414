"""A trial at work in the background."""

from collections.abc import Sequence

from epsilon_desk.trials.sweep import Task, Trial
from epsilon_desk.trials.wording import task_text
from epsilon_desk_ui.framework.job import BackgroundJob, Report

NAME = "trial"


class TrialJob(BackgroundJob):
    def __init__(self, trial: Trial, wanted: Sequence[Task]) -> None:
        def work(report: Report) -> None:
            trial.work(wanted, lambda task, share: report(task_text(task), share))

        self.trial = trial
        super().__init__(NAME, work)
