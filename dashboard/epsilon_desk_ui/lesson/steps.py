"""The lesson's screens: a question, its answer, the case on sliders, and what was learned."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, Literal

import streamlit as st

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.fields import Number
from epsilon_desk.foundation.figures import exact
from epsilon_desk.foundation.settings import title_of
from epsilon_desk.scenarios import own_work
from epsilon_desk.scenarios.lesson.cases import STEPS
from epsilon_desk.scenarios.lesson.chart import guess_plot
from epsilon_desk.scenarios.lesson.step import LessonStep
from epsilon_desk_ui.framework import controls, layout, markup, navigation, notices, state
from epsilon_desk_ui.lesson.progress import Progress, keep
from epsilon_desk_ui.live.page import LiveAnswer

_WHERE = "guess"


def question(progress: Progress) -> None:
    step = STEPS[progress.place]
    layout.heading(step.check.question)
    if (guess := step.guessed(progress.guesses)) is None:
        _ask(step, progress)
    else:
        _reveal(step, guess, progress)


def try_the_case(step: LessonStep[Any]) -> None:
    case = state.scenario()
    live = LiveAnswer(step.check)
    with live.draw()[0]:
        for path in step.sliders:
            if path in live.view.sliders:
                live.slider(path)
            else:
                controls.control(path, title=case.value_at(path.rpartition(".")[0]).name)
        live.follow_the_sliders()
        st.html(markup.hint("This is the lesson's own case. Your scenario stays as it is."))
        _button("Back to the lesson", partial(state.practise_on, None))


def what_was_learned(progress: Progress) -> None:
    layout.heading("What you learned")
    st.html(markup.lead("Expect the same four things of your own plans."))
    with st.grid(2, min_column_width=300, border=True):
        for number, step in enumerate(STEPS, 1):
            guess = step.guessed(progress.guesses)
            with layout.card():
                st.html(
                    markup.question(f"{number}. {step.moral}")
                    + ("" if guess is None else markup.verdict(step.gap(guess)))
                    + markup.explained(step.example.why, "ed-prose ed-after")
                )
                navigation.link(step.check.route, "Ask this of your own plan", "arrow_forward")
    _button("Start again", partial(keep, Progress()))


def _ask(step: LessonStep[Any], progress: Progress) -> None:
    example, key = step.example, state.key(_WHERE)
    field = progress.guesses.field_at(step.guess)
    assert isinstance(field, Number)

    def take() -> None:
        if (typed := field.read(state.entered(key))) is None:
            raise InputError("Type a number first. A rough one will do.")
        size = step.units.get(state.entered(f"{key}:unit"), 1)
        if size > 1:  # Refused in the unit that was typed.
            replace(field, high=field.high // size).check(typed)
        _guess(progress, float(exact(float(typed)) * size))

    st.html(markup.menu_heading(_position(progress)) + markup.lead(example.situation))
    with st.form(f"{key}:form", width=810):
        st.html(markup.question(example.question))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            has_units = bool(step.units)
            title = title_of(field, "" if has_units else None)
            controls.input_for(field, title, "", key=key, width=200)
            if has_units:
                units = list(step.units)
                st.selectbox("Unit", units, units.index("days"), key=f"{key}:unit", width=130)
            submit = state.action(_WHERE, take)
            st.form_submit_button("Show the answer", type="primary", on_click=submit)
        notices.show(_WHERE)


def _reveal(step: LessonStep[Any], guess: float, progress: Progress) -> None:
    example, onward = step.example, progress._replace(place=progress.place + 1)
    st.html(markup.verdict(step.gap(guess)))
    words, picture = st.columns([35, 65], gap="medium")
    with words:
        asked = markup.hint(f"{example.situation} {example.question}")
        st.html(markup.menu_heading(_position(progress)) + asked)
        st.html(markup.question(step.moral) + markup.explained(example.why))
        label = "Next question" if onward.place < len(STEPS) else "See what you learned"
        _button(label, partial(keep, onward), "primary")
    with picture:
        layout.chart(guess_plot(step, guess))
        with st.container(horizontal=True, gap="xsmall"):
            case = own_work.without_made_up_rows(step.case, [step.check])
            _button("Try this case with the sliders", partial(state.practise_on, case))
            _button("Guess again", partial(_guess, progress, None))
    layout.workings(step.check.explain(step.result))
    notices.scroll_to_top(state.key(_WHERE))


def _guess(progress: Progress, value: float | None) -> None:
    keep(progress._replace(guesses=progress.guesses.edited({STEPS[progress.place].guess: value})))


def _position(progress: Progress) -> str:
    return f"Guess first: question {progress.place + 1} of {len(STEPS)}"


def _button(
    label: str, work: Callable[[], None], kind: Literal["primary", "secondary"] = "secondary"
) -> None:
    st.button(label, on_click=state.action(state.TOP_OF_PAGE, work), type=kind)
