"""Guess first: while it is on, four planning pages ask before they show."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.fields import Number
from epsilon_desk.foundation.figures import exact
from epsilon_desk.scenarios.lesson.cases import STEPS
from epsilon_desk.scenarios.lesson.chart import guess_plot
from epsilon_desk.scenarios.lesson.guesses import Guesses
from epsilon_desk.scenarios.lesson.step import LessonStep
from epsilon_desk_ui.framework import controls, layout, markup, navigation, notices, state

_WHERE = "guess"
# The route on which the case is being tried with the sliders.
_TRYING = state.Memory("trying", "")


def takes_over(route: str) -> bool:
    """Draw the lesson's step for this page, if it has one to draw in the page's place."""
    step = next((each for each in STEPS if each.check.route == route), None)
    if _TRYING.get() != route:
        _TRYING.set("")
    if not step or not state.scenario().guesses.on:
        return False
    if _TRYING.get():
        back = partial(_TRYING.set, "")
        st.button(
            "Back to the lesson", on_click=back, icon=":material/arrow_back:", type="tertiary"
        )
        return False
    layout.heading(step.check.question)
    if (guess := step.guessed(state.scenario())) is None:
        _ask(step)
    else:
        _reveal(step, guess)
    return True


def contents() -> None:
    """For the overview, in place of the verdicts, which would give the answers away."""
    scenario = state.scenario()
    guesses = [step.guessed(scenario) for step in STEPS]
    if None in guesses:
        layout.section("Four questions", "Take them in order. A rough guess is all that you need.")
    else:
        layout.section("What you learned", "Expect the same four things of your own plans.")
    with st.grid(2, min_column_width=300, border=True):
        for number, (step, guess) in enumerate(zip(STEPS, guesses, strict=True), 1):
            with layout.card():
                if guess is None:
                    st.html(markup.question(f"{number}. {step.check.question}"))
                    navigation.link(step.check.route, f"Make guess {number}", "arrow_forward")
                else:
                    moral = markup.question(f"{number}. {step.moral}")
                    why = markup.explained(step.example.why, "ed-prose ed-after")
                    st.html(moral + markup.verdict(step.gap(guess)) + why)
    if any(each is not None for each in guesses):
        with st.container(horizontal=True):
            cleared = scenario.with_part(Guesses(on=True))
            st.button("Start again", on_click=partial(state.load, cleared, "Cleared the guesses."))
            _leave_button()


def _ask(step: LessonStep[Any]) -> None:
    example, key = step.example, state.key(_WHERE)
    field = state.scenario().field_at(step.path)
    assert isinstance(field, Number)

    def keep() -> None:
        if (typed := field.read(state.entered(key))) is None:
            raise InputError("Type a number first. A rough one will do.")
        size = step.units.get(state.entered(f"{key}:unit"), 1)
        if size > 1:  # Refused in the unit that was typed.
            replace(field, high=field.high // size).check(typed)
        state.edit(step.path, float(exact(float(typed)) * size))

    st.html(markup.menu_heading(_position(step)) + markup.lead(example.situation))
    with st.form(f"{key}:form", width=810):
        st.html(markup.question(example.question))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            has_units = bool(step.units)
            title = controls.title_of(field, "" if has_units else None)
            controls.input_for(field, title, "", key=key, width=200)
            if has_units:
                units = list(step.units)
                st.selectbox("Unit", units, units.index("days"), key=f"{key}:unit", width=130)
            submit = state.action(_WHERE, keep)
            st.form_submit_button("Show the answer", type="primary", on_click=submit)
        notices.show(_WHERE)
    _leave_button()


def _reveal(step: LessonStep[Any], guess: float) -> None:
    example, later = step.example, STEPS[STEPS.index(step) + 1 :]
    st.html(markup.verdict(step.gap(guess)))
    words, picture = st.columns([35, 65], gap="medium")
    with words:
        asked = markup.hint(f"{example.situation} {example.question}")
        st.html(markup.menu_heading(_position(step)) + asked)
        st.html(markup.question(step.moral) + markup.explained(example.why))
        if later:
            navigation.link(later[0].check.route, "Next question", "arrow_forward")
        else:
            navigation.link("overview", "See what you learned", "arrow_forward")
    with picture:
        layout.chart(guess_plot(step, guess))
        with st.container(horizontal=True, gap="xsmall"):
            st.button("Try this case with the sliders", on_click=partial(_try, step))
            st.button("Guess again", on_click=partial(state.edit, step.path, None))
            _leave_button()
    layout.workings(step.check.explain(step.result))


def _position(step: LessonStep[Any]) -> str:
    return f"Guess first: question {STEPS.index(step) + 1} of {len(STEPS)}"


def _try(step: LessonStep[Any]) -> None:
    _TRYING.set(step.check.route)
    said = "Your scenario now has this case's settings and guarantee."
    state.load(step.tried_in(state.scenario()), said)


def _leave_button() -> None:
    st.button("Leave the lesson", on_click=partial(state.edit, "guesses.on", False))
