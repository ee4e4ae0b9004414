"""What does this training plan cost in privacy?"""

import streamlit as st

from epsilon_desk.checks.training import curves, explanation
from epsilon_desk.checks.training.chart import noise_plot
from epsilon_desk.checks.training.check import TRAINING
from epsilon_desk.checks.training.inputs import Phase
from epsilon_desk.checks.training.recheck import recheck_script
from epsilon_desk.foundation.wording import number, up
from epsilon_desk_ui.checks import page
from epsilon_desk_ui.framework import layout, markup, state
from epsilon_desk_ui.framework.controls import control
from epsilon_desk_ui.framework.row_editor import row_editor

outcome = TRAINING.run(state.scenario())
result, inputs = outcome.result, outcome.result.inputs

with page.answer(outcome):
    control("training.records")
    control("training.batch_size")
    control("training.epochs")
    control("training.noise_multiplier")
    page.epsilon_limit("Your limit on ε")

st.html(markup.explained(explanation.TO_CONFIRM, "ed-hint"))


@layout.fold("The noise that other limits would need", "show_chart")
def _() -> None:
    needed = curves.over_limits(result)
    if inputs.later_phases:
        st.html(markup.hint("For the first phase. The later phases change in proportion."))
    chart, table = st.columns([65, 35], gap="medium")
    with chart:
        layout.chart(noise_plot(result, needed))
    rows = ([number(limit), number(noise)] for limit, noise in needed)
    table.html(markup.table(("Limit on ε", "Noise multiplier needed"), rows, numeric=(0, 1)))


@layout.fold("Later phases with different noise", "stairs")
def _() -> None:
    st.html(
        markup.hint("The sliders set phase 1. Each phase below follows it, on the same records.")
    )
    row_editor("training.later_phases", Phase, {"name": 2, "epochs": 1, "noise_multiplier": 1})


@layout.fold("What a cap on the batch size would cost", "vertical_align_top")
def _() -> None:
    setting, table = st.columns([35, 65], gap="medium")
    with setting:
        control("training.batch_cap")
        st.html(markup.explained(explanation.ABOUT_CAPS))
    rows = (
        [
            (number(cap) if cap else "No cap")
            + (" (your plan)" if cap == inputs.batch_cap else ""),
            explanation.chance_text(chance) if cap else "—",
            up(epsilon, result.guarantee.epsilon),
        ]
        for cap, chance, epsilon in curves.over_caps(result)
    )
    table.html(markup.table(("Batch cap", "Steps that reach it", "ε"), rows, numeric=(1, 2)))


@layout.fold("Why other tools give another ε, and how to recheck this one", "fact_check")
def _() -> None:
    st.html(markup.explained(explanation.about_renyi(result)))
    st.html(markup.explained(explanation.about_rechecking(result)))
    st.code(recheck_script(result), language=None, wrap_lines=True)


@layout.fold("More settings: clipping norm, who is protected, δ")
def _() -> None:
    clipping, protection = st.columns(2, gap="medium")
    with clipping:
        control("training.clipping_norm")
        st.html(markup.explained(explanation.about_clipping(result)))
    with protection:
        page.guarantee_controls()


page.closing(outcome)
