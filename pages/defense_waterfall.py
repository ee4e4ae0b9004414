"""Is the service fast enough with its defenses on?"""

from collections.abc import Collection
from functools import partial

import streamlit as st

from epsilon_desk.checks.defenses.check import DEFENSES
from epsilon_desk.checks.defenses.explanation import cost_text, stacks_summary
from epsilon_desk.checks.defenses.inputs import OFFERED_LAYERS, Layer, published_cost
from epsilon_desk.foundation.wording import down, listed, up
from epsilon_desk_ui.checks import page
from epsilon_desk_ui.framework import layout, markup, notices, state
from epsilon_desk_ui.framework.controls import control, side_by_side, widget
from epsilon_desk_ui.framework.row_editor import append_row, row_editor

outcome = DEFENSES.run(state.scenario())
result, inputs = outcome.result, outcome.result.inputs
names = [layer.name for layer in inputs.layers]


def mark(flag: str, chosen: Collection[str]) -> None:
    state.replace_part(state.scenario().defenses.marking(flag, chosen))


def require(chosen: Collection[str]) -> None:
    newly = set(chosen) - set(result.required.names)
    mark("required", chosen)
    mark("on", {layer.name for layer in state.scenario().defenses.layers if layer.on} | newly)


def described(layer: Layer) -> tuple[str, str, str]:
    cost = f"{'Yours' if layer.is_confirmed else 'Assumed'}: {cost_text(layer)}."
    if published := published_cost(layer):
        cost += f" Published: {published.summary}"
    return f"{layer.name} (gives an ε)" if layer.gives_epsilon else layer.name, layer.threat, cost


with page.answer(outcome):
    control("defenses.target")
    with st.container(gap="xsmall"):
        whose = (
            "its cost" if all(each.is_confirmed for each in inputs.layers) else "a cost to check"
        )
        st.html(markup.titled("Layers of defense", f"Each with {whose}."))
        for index, layer in enumerate(inputs.layers):
            widget(f"defenses.layers.{index}.on", f"{layer.name} · {cost_text(layer)}")
    required = list(result.required.names)
    bound = state.binding("required", required, require)
    st.multiselect("Layers you must keep", names, required, placeholder="None is required", **bound)

layout.section("The fullest stacks that still fit", stacks_summary(result))
with st.container(gap="xsmall"):
    for rank, stack in enumerate(stack for stack in result.fullest if stack.layers):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            in_use = stack == result.current
            use = state.action("stack", partial(mark, "on", stack.names))
            label = "In use" if in_use else "Use this"
            st.button(label, key=f"stack-{rank}", on_click=use, disabled=in_use, width=88)
            detail = f"{down(stack.throughput)} tokens/s, {up(stack.added_latency)} ms added"
            st.html(markup.titled(listed(stack.names), detail))

layout.section("What each layer is for")
st.html(
    markup.table(("Layer", "The threat it answers", "What it costs"), map(described, inputs.layers))
)


@layout.fold("Edit, add or remove layers", "edit")
def _() -> None:
    widths = {
        "name": 3,
        "threat": 4,
        "capacity_share": 2.4,
        "added_time": 2.2,
        "gives_epsilon": 2.2,
    }
    row_editor("defenses.layers", Layer, widths)
    with st.container(horizontal=True, gap="xsmall"):
        for layer in OFFERED_LAYERS:
            if layer.name not in names:
                add = state.action("offered", partial(append_row, "defenses.layers", layer))
                st.button(layer.name, icon=":material/add:", on_click=add, help=layer.threat)
    notices.show("offered")


@layout.fold("More settings: speed with no defenses, time per request, latency limit")
def _() -> None:
    side_by_side("defenses.baseline", "defenses.request_time", "defenses.latency_limit")


page.closing(outcome)
