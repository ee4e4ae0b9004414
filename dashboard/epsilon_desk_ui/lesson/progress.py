"""How far the lesson has come. The address holds it, so that reloading and Back work."""

from typing import NamedTuple

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.scenarios.lesson.cases import STEPS
from epsilon_desk.scenarios.lesson.guesses import Guesses
from epsilon_desk_ui.framework import state, streamlit_internals

_PARAMETER = "lesson"


class Progress(NamedTuple):
    """`place` counts questions from 0. After the last comes what was learned."""

    place: int = 0
    guesses: Guesses = Guesses()


_KEPT = state.Memory[Progress | None]("lesson", None)


def current() -> Progress:
    progress = _KEPT.get()
    if progress is None or streamlit_internals.is_history_navigation():
        written = state.from_address(_PARAMETER)
        progress = _read(written) if written else Progress(0, state.own_scenario().guesses)
        keep(progress)
    state.put_in_address(_PARAMETER, _written(progress) if progress != Progress() else "")
    return progress


def keep(progress: Progress) -> None:
    _KEPT.set(progress)
    state.practise_on(None)


def _written(progress: Progress) -> str:
    values = (progress.place, *(step.guessed(progress.guesses) for step in STEPS))
    return "_".join("" if each is None else str(each).removesuffix(".0") for each in values)


def _read(written: str) -> Progress:
    place, *typed = written.split("_")
    try:
        guesses = {step.guess: float(each) for step, each in zip(STEPS, typed, strict=True) if each}
        return Progress(min(abs(int(place)), len(STEPS)), Guesses.checked(guesses))
    except (ValueError, InputError):
        state.complain("The guesses in this link are damaged, so the lesson starts again.")
        return Progress()
