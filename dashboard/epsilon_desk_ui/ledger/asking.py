"""Sending a request, and the form that takes a saved release plan."""

from datetime import date

import streamlit as st

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.wording import quoted
from epsilon_desk.ledger.entries import Budget, Details
from epsilon_desk.ledger.events import Asked
from epsilon_desk.release.approval import asking_for
from epsilon_desk.release.drafts import files
from epsilon_desk.services import requests
from epsilon_desk_ui.framework import notices, state
from epsilon_desk_ui.framework.forms import Form
from epsilon_desk_ui.ledger import choosing, naming

WITH_A_PLAN = "Ask for approval of a saved release plan"


def send(budget: Budget, asked: Asked, form: str) -> None:
    actor = naming.named(choosing.actor(), form, budget.terms)
    request = requests.request(choosing.ledger(), actor, budget, asked, state.request_id())
    state.remount_widgets()
    what = f"Sent request {request.number}: {quoted(request.asked.details.purpose)}."
    nobody = "It waits in the ledger. Nobody is notified, so tell whoever approves."
    state.announce(f"{what} {nobody}", state.TOP_OF_PAGE)


def plan_form(budget: Budget) -> None:
    key = state.key(WITH_A_PLAN)
    details = Form(key, Details, {"purpose": "", "team": ""})

    def ask() -> None:
        if not (file := state.entered(f"{key}:file")):
            raise InputError("Choose the plan's file. The release page saves one.")
        draft, day = files.from_file(file.getvalue()), budget.terms.first_day_from(date.today())
        about, was_rehearsed = details.read(day=day), state.entered(f"{key}:rehearsed")
        send(budget, asking_for(draft, budget, about, was_rehearsed=was_rehearsed), key)
        state.set_fold(WITH_A_PLAN, is_open=False)

    with st.form(key, border=False, enter_to_submit=False):
        st.file_uploader(
            "The plan, as the release page saved it", key=f"{key}:file", max_upload_size=1
        )
        details.row("purpose", "team")
        st.checkbox(
            "It was rehearsed on the very file that will be released", key=f"{key}:rehearsed"
        )
        naming.box(choosing.actor(), key)
        notices.show(WITH_A_PLAN)
        on_click = state.action(WITH_A_PLAN, ask)
        st.form_submit_button("Send the plan for approval", type="primary", on_click=on_click)
