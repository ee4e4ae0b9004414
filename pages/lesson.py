"""Guess first: four worked cases, none of which touches the officer's scenario."""

from epsilon_desk.scenarios.lesson.cases import STEPS
from epsilon_desk_ui.framework import state
from epsilon_desk_ui.lesson import progress, steps

so_far = progress.current()
if so_far.place == len(STEPS):
    steps.what_was_learned(so_far)
elif state.is_practising():
    steps.try_the_case(STEPS[so_far.place])
else:
    steps.question(so_far)
