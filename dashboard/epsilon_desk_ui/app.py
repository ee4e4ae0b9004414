"""The entry script, run by Streamlit on every interaction.

It must not sit beside `pages/`: that would switch on Streamlit's legacy menu, whose deep links
skip this script.
"""

import streamlit as st

from epsilon_desk_ui import lesson, navigation, state
from epsilon_desk_ui.bundle import ASSETS

# Our own icon: Streamlit would fetch a Material or emoji one from an outside host.
st.set_page_config(page_icon=str(ASSETS / "icon.svg"), layout="wide", initial_sidebar_state=235)
st.html(ASSETS / "style.css")

page = navigation.current_page()
state.begin_run(page.url_path)
if not lesson.takes_over(page.url_path):
    page.run()
# Last, so that the answer does not wait for them.
state.write_address()
navigation.sidebar()
