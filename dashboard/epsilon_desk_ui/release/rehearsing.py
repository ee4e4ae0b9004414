"""Whether this tab is at the rehearsal, its work on it, and which files were rehearsed."""

import zlib
from collections import deque
from functools import partial

from epsilon_desk.release.cells import PlacedRows
from epsilon_desk.release.drafts.draft import Draft
from epsilon_desk.release.fingerprint import fingerprint, shortened
from epsilon_desk.release.plan import Plan
from epsilon_desk.release.rehearsal.demands import GoodEnough
from epsilon_desk.release.rehearsal.study import Study, StudyInputs
from epsilon_desk_ui.framework import state
from epsilon_desk_ui.framework.job import BackgroundJob, Report
from epsilon_desk_ui.tables.uploads import Upload

NAME = "rehearsal"
# In the address, so that Back leads to the plan.
_PARAMETER = "step"
# A small table is done within this, and so appears all at once.
_SECONDS_WAITED = 0.8


class StudyJob(BackgroundJob):
    def __init__(self, study: Study, asked: StudyInputs) -> None:
        def work(report: Report) -> None:
            for doing, stage in study.lacking(asked):
                report(doing, 0)
                stage(partial(report, doing))
                self.stages_done += 1

        self.study, self.asked, self.stages_done = study, asked, 0
        super().__init__(NAME, work)


_STUDY = state.Memory[Study | None]("study", None)
_JOB = state.Memory[StudyJob | None]("rehearsal at work", None)
_PROPOSED_LIMIT = state.Memory("proposed limit on ε", GoodEnough().epsilon_limit)
# For the whole server, so that a reload or a colleague's tab cannot lose a release its note.
_REHEARSED = deque[str](maxlen=2000)
_MARKS = state.Memory[tuple[Upload, tuple[str, str]] | None]("marks of the open file", None)


def is_at_this_step() -> bool:
    return state.from_address(_PARAMETER) == NAME


def enter() -> None:
    """Until she sets a limit here, it is her scenario's ε, or else the one that she has planned."""
    good, guarantee = state.draft(GoodEnough), state.scenario().guarantee
    if good.epsilon_limit == _PROPOSED_LIMIT.get():
        limit = (state.draft(Draft) if guarantee.is_example("epsilon") else guarantee).epsilon
        _PROPOSED_LIMIT.set(limit)
        state.replace_part(good.edited({"epsilon_limit": limit}))
    state.put_in_address(_PARAMETER, NAME)
    state.remount_widgets()


def leave() -> None:
    state.put_in_address(_PARAMETER, "")
    drop_the_job()


def forget() -> None:
    leave()
    _STUDY.set(None)
    _MARKS.set(None)


def drop_the_job() -> None:
    if job := _JOB.get():
        job.cancel()
    _JOB.set(None)


def study_of(upload: Upload, rows: PlacedRows, plan: Plan) -> Study:
    study = _STUDY.get()
    if not (study and study.is_of(rows, plan)):
        _STUDY.set(study := Study(upload.reading.records, rows, plan))
    return study


def job_for(study: Study, asked: StudyInputs) -> StudyJob | None:
    """Started if anything is lacking, unless she has stopped it."""
    job = _JOB.get()
    if job and job.study is study and job.asked == asked:
        return job
    drop_the_job()
    if not any(study.lacking(asked)):
        return None
    _JOB.set(job := StudyJob(study, asked))
    job.thread.join(_SECONDS_WAITED)
    return job


def mark_as_rehearsed(upload: Upload) -> None:
    of_the_table, _ = marks = _marks(upload)
    _REHEARSED.extend(set(marks).difference(_REHEARSED.copy()))
    noted = {"rehearsed_on": shortened(of_the_table)}
    state.replace_part(state.draft(Draft).model_copy(update=noted))


def was_rehearsed(upload: Upload) -> bool:
    in_the_plan = state.draft(Draft).rehearsed_on
    if not (in_the_plan or _REHEARSED):
        return False
    marks = _marks(upload)
    return shortened(marks[0]) == in_the_plan or not set(marks).isdisjoint(_REHEARSED.copy())


def _marks(upload: Upload) -> tuple[str, str]:
    """Of its table, however it was saved, and of its bytes, however they are read."""
    last = _MARKS.get()
    if not (last and last[0] is upload):
        marks = fingerprint(upload.reading.records), str(zlib.crc32(upload.contents))
        _MARKS.set(last := (upload, marks))
    return last[1]
