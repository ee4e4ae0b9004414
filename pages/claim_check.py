"""Does this vendor's ε hold?"""

import streamlit as st

from epsilon_desk.checks.claims import explanation, readings
from epsilon_desk.checks.claims.check import CLAIM
from epsilon_desk.checks.claims.inputs import ClaimInputs
from epsilon_desk.checks.claims.questions import SYMBOLS, letter
from epsilon_desk.scenarios.exploring import protection
from epsilon_desk_ui.checks import page
from epsilon_desk_ui.framework import layout, markup, state
from epsilon_desk_ui.framework.controls import control, side_by_side

outcome = CLAIM.run(state.scenario())
result, claim = outcome.result, outcome.result.inputs


def clear() -> None:
    state.load(state.scenario().with_part(ClaimInputs.blank()), "The claim is now blank.")


def epsilon_control(path: str) -> None:
    help_line = state.scenario().field_at(path).help
    control(path, hint=f"{help_line} {protection.of_the_claim(outcome, path)}")


with page.answer(outcome):
    if claim.made_up_rows:
        st.html(markup.hint("This vendor is made up. Type any value, and all its settings go."))
    epsilon_control("claim.claimed_epsilon")
    side_by_side("claim.claimed_delta", "claim.claimed_rho")
    side_by_side("claim.unit", "claim.kind")
    if claim.is_pure:
        epsilon_control("claim.epsilon_each")
    elif claim.kind != "not stated":
        control("claim.noise_multiplier")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        control("claim.vendor")
        st.button("Clear the claim", on_click=state.action(state.TOP_OF_PAGE, clear))

layout.section("Their settings", "Leave empty whatever they do not state. It becomes a question.")
if claim.kind == "training":
    side_by_side("claim.records", "claim.batch_size", "claim.epochs")
    side_by_side("claim.sampling", "claim.records_per_person", "claim.tuning_runs")
elif claim.kind == "release":
    side_by_side("claim.noise", "claim.releases", "claim.records", "claim.records_per_person")
else:
    st.html(markup.paragraph("First choose above what the claim is about."))

layout.section("Questions to send back", explanation.NOT_THEIR_CODE)
st.container(key="letter").code(letter(result), language=None, wrap_lines=True)


@layout.fold("What each bar assumes", "rule")
def _() -> None:
    rows = (
        (row.name, row.meaning, readings.amount_text(row.amount)) for row in readings.rows(result)
    )
    header = ("Assumption", "Meaning", SYMBOLS[result.leading.measure])
    st.html(markup.table(header, rows, numeric=(2,)))
    st.html(markup.explained(readings.ABOUT_BOUNDS))


page.closing(outcome)
