"""What would privacy cost our model?"""

import streamlit as st

from epsilon_desk.trials import limits
from epsilon_desk.trials.explanation import INTERNAL, QUESTION
from epsilon_desk_ui.framework import layout, markup
from epsilon_desk_ui.trial import source, workbench

layout.heading(QUESTION)
if upload := source.SLOT.get():
    workbench.draw(upload)
else:
    st.html(
        markup.lead(
            "Published results describe other people's tasks. Choose a table of your own and the "
            "column to predict. Epsilon Desk trains a model with and without differential privacy, "
            "and measures what is lost and who loses it."
        )
    )
    source.choice_of_source()
    st.html(markup.hint(f"A trial takes {limits.SUMMARY}.") + markup.caution(INTERNAL))
