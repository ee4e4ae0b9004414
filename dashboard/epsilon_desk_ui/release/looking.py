"""The look at the rows before spending: its questions, this tab's answers, and what it shows."""

from dataclasses import replace
from functools import partial

import streamlit as st

from epsilon_desk.findings import Status, Verdict
from epsilon_desk.release.draft import Draft
from epsilon_desk.release.look.asking import ACCEPT
from epsilon_desk.release.look.inspection import Inspection
from epsilon_desk.release.plan import Plan
from epsilon_desk.tables.questions import Question
from epsilon_desk_ui import markup, notices, state
from epsilon_desk_ui.release import source
from epsilon_desk_ui.uploads import Upload

_WHERE = "question"
# From here on, the cap moves a count by more than the noise of any group that is not flagged.
_MUCH_CAPPED = 0.1
# So that moving ε does not read a large file again.
_INSPECTED = state.Memory[Inspection | None]("inspected rows", None)
# By the question's text, which names the column and what was found: a new finding is asked anew.
_ANSWERS = state.Memory[dict[str, str]]("answers to the look", {})


def inspected(upload: Upload, plan: Plan, unit: str) -> Inspection:
    plan = plan.model_copy(update={"epsilon": 0, "delta": 0, "noise": "laplace"})
    last = _INSPECTED.get()
    if not (
        last and last.records is upload.reading.records and (last.plan, last.unit) == (plan, unit)
    ):
        _INSPECTED.set(last := Inspection.of(upload.reading, plan, unit))
    return last


def forget() -> None:
    _INSPECTED.set(None)
    _ANSWERS.set({})


def open_question(inspection: Inspection) -> Question | None:
    return next((each for each in inspection.questions if each.text not in _ANSWERS.get()), None)


def ask(upload: Upload, question: Question) -> None:
    st.html(markup.verdict(Verdict(Status.MARGINAL, "A question first", question.text)))
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        for answer, meaning in question.options.items():
            on_click = state.action(_WHERE, partial(_take, upload, question, answer))
            key = state.key(f"{_WHERE}:{question.key}:{answer}")
            st.button(markup.label(meaning), key=key, on_click=on_click, wrap=True)
        st.html(markup.hint("Nothing is spent yet."), width="content")
    notices.show(_WHERE)


def cautions(inspection: Inspection) -> list[str]:
    """What the officer should have in mind as she spends."""
    answers = _ANSWERS.get()
    answered = (
        f"{each.text} You answered: “{answers[each.text]}”."
        for each in inspection.questions
        if each.text in answers and each.key in (ACCEPT, "person")
    )
    return [*answered, *filter(None, [inspection.about_cap, inspection.about_empty_groups])]


def tempered(verdict: Verdict, inspection: Inspection) -> Verdict:
    """Never green above a warning that contradicts it."""
    is_overruled = any(each.key == ACCEPT for each in inspection.questions)
    if verdict.status is Status.PASS and (is_overruled or inspection.capped_share >= _MUCH_CAPPED):
        return replace(verdict, status=Status.MARGINAL, label="Ready, with a warning")
    return verdict


def rows_as_understood(inspection: Inspection) -> str:
    header, *rows = inspection.sample
    return markup.table(header, rows) + "".join(map(markup.caution, inspection.remarks))


def ask_again_button(inspection: Inspection) -> None:
    if any(each.text in _ANSWERS.get() for each in inspection.questions):
        on_click = partial(_ANSWERS.set, {})
        st.button("Ask me again", on_click=on_click, type="tertiary", icon=":material/undo:")


def _take(upload: Upload, question: Question, answer: str) -> None:
    if question.key in Draft.fields():
        draft = state.drafts().release
        if getattr(draft, question.key) == answer:
            _remember(question, answer)
        state.replace_part(draft.edited({question.key: answer}))
    elif question.key == ACCEPT:
        _remember(question, answer)
    else:
        source.SLOT.answer(upload, question.key, answer)
    state.remount_widgets()


def _remember(question: Question, answer: str) -> None:
    _ANSWERS.set(_ANSWERS.get() | {question.text: question.options[answer]})
