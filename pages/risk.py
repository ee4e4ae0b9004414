"""What can an attacker learn about one person?"""

import streamlit as st

from epsilon_desk.checks.risk import sentences
from epsilon_desk.checks.risk.chart import membership_plot, window_plot
from epsilon_desk.checks.risk.check import RISK
from epsilon_desk.checks.risk.fixes import openers
from epsilon_desk.checks.scaling.check import SCALING
from epsilon_desk_ui.checks import page
from epsilon_desk_ui.checks.deployments import deployment_tables
from epsilon_desk_ui.framework import layout, markup, navigation
from epsilon_desk_ui.framework.controls import control, side_by_side

with page.live_answer(RISK) as live:
    result = live.outcome.result
    case, inputs = result.case, result.case.inputs
    control("risk.subject")
    if inputs.subject == "training":
        control("training.noise_multiplier")
    elif inputs.subject == "typed":
        control("risk.typed_epsilon")
        side_by_side("risk.typed_delta", "risk.typed_noise")
    else:
        control("guarantee.epsilon")
    control("risk.attack")
    if inputs.attack == "reconstruction":
        control("risk.guessable")
    control(f"risk.{inputs.accepted_field}", title="Right answers you accept")
    control("risk.covers")
    if inputs.covers == "event":
        control("risk.events_per_day")
    if inputs.covers != "everything":
        control("risk.days_per_year")

st.html(
    markup.section("Out of 100, in the worst case", sentences.WORST_CASE)
    + markup.entries((name, text, ()) for name, text in sentences.out_of_100(result))
    + markup.section("Which ε meets both your risk and your error?")
)


def the_range() -> None:
    setting, chart = st.columns([35, 65], gap="medium")
    with setting:
        control("scaling.people")
        control(f"scaling.{case.scaling.acceptable_field}")
        navigation.link(SCALING.route, "These belong to the scaling wall", "arrow_forward")
    with chart:
        layout.chart(window_plot(result))


with st.container():
    if case.has_own_figure:
        st.html(markup.explained(sentences.about_window(result)))
        if offered := tuple(openers(result)):
            layout.fix_buttons("What would open a range", offered)
        layout.fold("See the range, and change the error you accept", "straighten")(the_range)
    else:
        label = "To find out, set or confirm your own figure on the scaling wall"
        navigation.link(SCALING.route, label, "arrow_forward")


@layout.fold("Membership inference: hits against false alarms", "show_chart")
def _() -> None:
    setting, chart = st.columns([35, 65], gap="medium")
    with setting:
        control("risk.false_alarms")
        st.html(markup.explained(sentences.about_advantage(result)))
        control("risk.belief")
        st.html(markup.explained(sentences.about_belief(result)))
    with chart:
        layout.chart(membership_plot(result))


@layout.fold("The guarantee for a family", "family_restroom")
def _() -> None:
    setting, answer = st.columns([35, 65], gap="medium")
    with setting:
        control("risk.family_size")
    answer.html(markup.explained(sentences.about_family(case)))


@layout.fold("Where this ε stands among real deployments", "public")
def _() -> None:
    st.html(
        markup.explained(sentences.about_standing(result), "ed-strong")
        + markup.hint(sentences.ABOUT_DEPLOYMENTS)
        + deployment_tables(result.standing)
    )


@layout.fold("More settings: people in the data, who is protected, δ")
def _() -> None:
    attack, protection = st.columns(2, gap="medium")
    with attack:
        control("risk.people")
        if inputs.attack != "reconstruction":
            control("risk.guessable")
    with protection:
        page.guarantee_controls()


page.closing(live.outcome)
