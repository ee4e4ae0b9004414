"""The entry script, run by Streamlit on every interaction.

It must not sit beside `pages/`: that would switch on Streamlit's legacy menu, whose deep links
skip this script.
"""

from functools import partial

import streamlit as st

from epsilon_desk.foundation.progress import stoppable_by
from epsilon_desk_ui import menu
from epsilon_desk_ui.access import visitors
from epsilon_desk_ui.bundle import ASSETS, style
from epsilon_desk_ui.drafts import Drafts
from epsilon_desk_ui.framework import navigation, scripts, state
from epsilon_desk_ui.framework.scheduler import SCHEDULER
from epsilon_desk_ui.scenarios import address, kept_answers

FORGOTTEN = (
    "The server lost this page, perhaps in a restart, and has drawn it afresh. What you last "
    "pressed or typed may not have been recorded: check, and if need be do it again."
)

# Our own icon: Streamlit would fetch a Material or emoji one from an outside host.
st.set_page_config(page_icon=str(ASSETS / "icon.svg"), layout="wide", initial_sidebar_state=235)
st.html(style("answer", "style"))

page = navigation.current_page(menu.DESTINATIONS)
is_first_visit = state.begin_run(page.url_path, Drafts())
visitors.DRAWN_FOR.set(visitors.visitor())
address.follow(is_first_visit=is_first_visit)
navigation.go_where_asked()
with st.container(key="scripts"):
    scripts.mount(
        "guards",
        state.session_id(),
        on_reconnected_change=lambda: None,  # The rerun is all that it needs.
        on_forgotten_change=partial(state.complain, FORGOTTEN),
    )
    kept_answers.keep_in_the_browser()
with SCHEDULER.drawing_a_page(), stoppable_by(state.give_way):
    page.run()
state.show_any_missed_refusal()
# Last, so that the answer does not wait for them.
address.write()
menu.sidebar()
state.end_run()
