"""The look at the rows before spending: its questions, this tab's answers, and what it shows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from epsilon_desk.foundation.findings import Status, Verdict
from epsilon_desk.foundation.noise_kind import NoiseKind
from epsilon_desk.release.cells import MUCH_CAPPED
from epsilon_desk.release.drafts.draft import Draft
from epsilon_desk.release.look.asking import ACCEPT
from epsilon_desk.release.look.inspection import Inspection
from epsilon_desk.release.plan import Plan
from epsilon_desk.tables.odd_rows import NO_ROWS
from epsilon_desk.tables.questions import Question
from epsilon_desk_ui.framework import markup, notices, state
from epsilon_desk_ui.framework.escaping import Markup
from epsilon_desk_ui.release import source
from epsilon_desk_ui.tables.uploads import Upload

_WHERE = "question"
_WITH_NO_BEARING_ON_ROWS = {
    **dict.fromkeys(("epsilon", "delta", "bounds_share", "interval_share"), 0),
    "noise": NoiseKind.LAPLACE,
    "with_totals": False,
    "gap": "",
}
# So that moving ε does not read a large file again.
_INSPECTED = state.Memory[Inspection | None]("inspected rows", None)
# The answers by which the officer says that what looks wrong is right.
_OVERRULING = ("", "keep", NO_ROWS, "as-saved")


@dataclass(frozen=True)
class _Answer:
    question: Question
    given: str

    @property
    def overrules(self) -> bool:
        return self.question.key == ACCEPT or self.given in _OVERRULING

    def __str__(self) -> str:
        return f"{self.question.text} You answered: “{self.question.options[self.given]}”."


# By the question's text, which names the column and what was found: a new finding is asked anew.
_ANSWERS = state.Memory[dict[str, _Answer]]("answers to the look", {})


def inspected(upload: Upload, plan: Plan, unit: str) -> Inspection:
    plan = plan.model_copy(update=_WITH_NO_BEARING_ON_ROWS)
    last = _INSPECTED.get()
    if not (
        last and last.records is upload.reading.records and (last.plan, last.unit) == (plan, unit)
    ):
        _INSPECTED.set(last := Inspection.of(upload.reading, plan, unit))
    return last


def forget() -> None:
    _INSPECTED.set(None)
    _ANSWERS.set({})


def open_question(upload: Upload, inspection: Inspection) -> Question | None:
    settled = {each.question.text for each in _in_force(upload, inspection)}
    return next((each for each in inspection.questions if each.text not in settled), None)


def ask(upload: Upload, question: Question) -> None:
    st.html(markup.verdict(Verdict(Status.MARGINAL, "A question first", question.text)))
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        for answer, meaning in question.options.items():
            on_click = state.action(_WHERE, partial(_take, upload, question, answer))
            key = state.key(f"{_WHERE}:{question.key}:{answer}")
            st.button(markup.label(meaning), key=key, on_click=on_click, wrap=True)
        st.html(markup.hint("Nothing is spent yet."), width="content")
    notices.show(_WHERE)


def cautions(upload: Upload, inspection: Inspection) -> list[str]:
    """What the officer should have in mind as she spends."""
    answers = _in_force(upload, inspection)
    notable = (str(each) for each in answers if each.overrules or each.given == "same")
    return [*notable, *filter(None, [inspection.about_cap, inspection.about_empty_groups])]


def tempered(verdict: Verdict, upload: Upload, inspection: Inspection) -> Verdict:
    """Not plainly ready above a warning that contradicts it."""
    is_overruled = any(each.overrules for each in _in_force(upload, inspection))
    if verdict.status is Status.UNKNOWN and (
        is_overruled or inspection.capped_share >= MUCH_CAPPED
    ):
        return replace(verdict, status=Status.MARGINAL, label="Ready, with a warning")
    return verdict


def rows_as_understood(inspection: Inspection) -> Markup:
    header, *rows = inspection.sample(may_quote=True)
    return markup.table(header, rows) + markup.joined(map(markup.caution, inspection.remarks))


def ask_again_button(upload: Upload) -> None:
    if _ANSWERS.get():
        on_click = state.action(_WHERE, partial(_take_back, upload))
        key, icon = state.key(f"{_WHERE}:again"), ":material/undo:"
        st.button("Change my answers", key=key, on_click=on_click, type="tertiary", icon=icon)


def _in_force(upload: Upload, inspection: Inspection) -> Iterator[_Answer]:
    """Not those whose cause has gone, or that a control has changed since."""
    found = {each.text for each in inspection.questions}
    declared = {**upload.reading.dialogue.answers, **state.draft(Draft).model_dump()}
    for text, answer in _ANSWERS.get().items():
        key = answer.question.key
        is_declared = key == ACCEPT or declared.get(key) == answer.given
        if is_declared and (text in found or key in upload.reading.dialogue.answers):
            yield answer


def _take(upload: Upload, question: Question, answer: str) -> None:
    if question.key in Draft.fields():
        state.replace_part(state.draft(Draft).edited({question.key: answer}))
    elif question.key != ACCEPT:
        source.read_again(upload, {**upload.reading.dialogue.answers, question.key: answer})
    _ANSWERS.set(_ANSWERS.get() | {question.text: _Answer(question, answer)})
    state.remount_widgets()


def _take_back(upload: Upload) -> None:
    keys, declared = (
        {each.question.key for each in _ANSWERS.get().values()},
        upload.reading.dialogue,
    )
    source.read_again(
        upload, {key: each for key, each in declared.answers.items() if key not in keys}
    )
    unanswered = {key: getattr(Draft(), key) for key in keys & Draft.fields().keys()}
    state.replace_part(state.draft(Draft).edited(unanswered))
    _ANSWERS.set({})
    state.remount_widgets()
