"""Is the service fast enough with its defenses on?"""

from collections.abc import Collection
from functools import partial

import streamlit as st

from epsilon_desk.checks.defenses.check import DEFENSES
from epsilon_desk.checks.defenses.explanation import cost_text, stacks_summary, threats_summary
from epsilon_desk.checks.defenses.inputs import Layer, published_cost
from epsilon_desk.foundation.wording import down, listed, up
from epsilon_desk_ui.checks import page
from epsilon_desk_ui.framework import layout, markup, notices, state
from epsilon_desk_ui.framework.controls import side_by_side, widget
from epsilon_desk_ui.framework.row_editor import append_row, row_editor

inputs = state.scenario().defenses
names = [layer.name for layer in inputs.layers]


def mark(flag: str, chosen: Collection[str]) -> None:
    state.replace_part(state.scenario().defenses.marking(flag, chosen))


def require(chosen: Collection[str]) -> None:
    newly = set(chosen) - set(result.required.names)
    mark("required", chosen)
    mark("on", {layer.name for layer in state.scenario().defenses.layers if layer.on} | newly)


def described(layer: Layer) -> tuple[str, str]:
    cost = f"{'Yours' if layer.is_confirmed else 'Assumed'}: {cost_text(layer)}."
    if published := published_cost(layer):
        cost += f" Published: {published.summary}"
    return f"{layer.name} (gives an ε)" if layer.gives_epsilon else layer.name, cost


with page.live_answer(DEFENSES) as live:
    result = live.outcome.result
    live.slider("defenses.target")
    with st.container(gap="xxsmall"):
        st.html(markup.titled("Layers of defense", threats_summary(inputs)))
        for index, layer in enumerate(inputs.layers):
            widget(f"defenses.layers.{index}.on", f"{layer.name} · {cost_text(layer)}")
            st.html(markup.threat(layer.threat, is_answered=layer.on))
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

if unlisted := inputs.unlisted_layers:
    layout.section("Other threats that stay open", "No layer in your list answers these.")
with st.container(gap="xsmall"):
    for layer in unlisted:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            add = state.action("offered", partial(append_row, "defenses.layers", layer))
            st.button("Add", key=f"add-{layer.name}", on_click=add, width=88)
            st.html(markup.titled(layer.threat, f"{layer.name}, at an assumed {cost_text(layer)}"))
notices.show("offered")


@layout.fold("What others have measured for each layer", "menu_book")
def _() -> None:
    st.html(markup.table(("Layer", "What it costs"), map(described, (*inputs.layers, *unlisted))))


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


@layout.fold("More settings: speed with no defenses, time per request, latency limit")
def _() -> None:
    side_by_side("defenses.baseline", "defenses.request_time", "defenses.latency_limit")


page.closing(live.outcome)
