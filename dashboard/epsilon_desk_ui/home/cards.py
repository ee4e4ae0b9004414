"""Places to start from, and the current scenario's verdicts."""

from functools import partial

import streamlit as st

from epsilon_desk.checks.registry import CHECKS
from epsilon_desk.checks.timeline.check import TIMELINE
from epsilon_desk.scenarios.examples import EXAMPLES
from epsilon_desk_ui.framework import layout, markup, navigation, state

_STARTS = (
    ("scaling-wall", "Can a table with a small group be published?"),
    ("defense-waterfall", "Which defenses can we keep at the speed we need?"),
    ("budget-timeline", "Can the budget pay for regular retraining?"),
    ("ledger", "Can we afford this spend, and how do we record it?"),
    ("claim-check", "What should we ask a vendor about their ε?"),
    ("release", "What can we publish from a spreadsheet?"),
    ("model-trial", "What would privacy cost our model?"),
    ("scenarios", "What do we sign, or hand to the board?"),
)


def questions() -> None:
    layout.section("Start with your question")
    with st.container(key="starts"), st.grid(2, min_column_width=300, gap="xsmall"):
        for route, question in _STARTS:
            if route == TIMELINE.route:
                # The example's 10,000 queries a day would swamp any retraining.
                is_own = not TIMELINE.is_untouched(state.scenario())
                queries = state.scenario().timeline.queries_per_day if is_own else 0
                navigation.edit_and_go(
                    route, question, "timeline.queries_per_day", queries, icon=""
                )
            else:
                navigation.link(route, question)


def verdicts() -> None:
    about = "They start from made-up numbers. Open a page to put in your own."
    layout.section("This scenario's verdicts", about)
    with st.grid(2, min_column_width=300, border=True):
        for check in CHECKS:
            findings = check.run(state.scenario()).findings
            answer = markup.verdict(findings.verdict, findings.cautions)
            with layout.card():
                st.html(markup.question(check.question) + answer)
                navigation.link(check.route, f"Open the {check.section} page", "arrow_forward")


def examples() -> None:
    layout.section("Start from an example")
    with st.grid(4, min_column_width=200, border=True):
        for example in EXAMPLES:
            with layout.card():
                st.html(markup.hint(example.notes))
                load = partial(state.load, example, f"Opened “{example.name}”.")
                st.button(example.name, on_click=load, width="stretch")
