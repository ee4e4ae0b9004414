"""The yardstick: one slider and one prebuilt chart.

It has Streamlit's own settings or, with --tuned, the dashboard's garbage-collection settings too.
"""

import gc
import sys

import pandas as pd
import streamlit as st

from epsilon_desk_ui.server.launcher import settings

SPECIFICATION = {
    "data": {"name": "line"},
    "mark": "line",
    "encoding": {
        "x": {"field": "x", "type": "quantitative"},
        "y": {"field": "y", "type": "quantitative"},
    },
}


def page() -> None:
    power = st.slider("Power", 0.5, 3.0, 1.0)
    line = pd.DataFrame({"x": range(50), "y": [x**power for x in range(50)]})
    st.vega_lite_chart({**SPECIFICATION, "datasets": {"line": line}})


if __name__ == "__main__":
    config = {
        "server.address": "127.0.0.1",
        "server.port": int(sys.argv[-1]),
        "server.headless": True,
        "browser.gatherUsageStats": False,
    }
    if "--tuned" in sys.argv:
        gc.freeze()
        config = settings() | config
    st.App(page).run(config=config)
