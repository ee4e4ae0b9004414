"""Save, open and compare scenarios, and turn them into documents."""

from functools import partial

import streamlit as st

from epsilon_desk.foundation import strict_json
from epsilon_desk.foundation.wording import quoted
from epsilon_desk.scenarios import files, links
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk_ui.access import sign_in, visitors
from epsilon_desk_ui.access.downloads import download
from epsilon_desk_ui.framework import layout, markup, navigation, notices, state
from epsilon_desk_ui.framework.controls import control
from epsilon_desk_ui.scenarios import saving, sharing, sign_off
from epsilon_desk_ui.scenarios.comparison import comparison
from epsilon_desk_ui.scenarios.summary import summary

saved, visitor = saving.saved(), visitors.visitor()


def rename(name: str, name_key: str) -> None:
    new_name = state.entered(name_key)
    saved.change(lambda each: each.renaming(name, new_name), "Renamed.")
    state.remount_widgets()


def open_scenario(opened: Scenario) -> None:
    state.load(opened, f"Opened {quoted(opened.name)}.")


def start_afresh() -> None:
    state.load(Scenario(), "Started a new scenario.")


def open_file(upload_key: str) -> None:
    if upload := state.entered(upload_key):
        open_scenario(files.from_file(upload.getvalue()))


def open_link(link_key: str) -> None:
    open_scenario(links.from_link(state.entered(link_key)))


def saved_row(scenario: Scenario) -> None:
    name, act = scenario.name, partial(state.action, saving.WHERE)
    with st.container(horizontal=True, vertical_alignment="center", border=True):
        st.html(summary(scenario))
        key = state.key(f"saved:{name}")
        load = partial(state.load, scenario, f"Opened {quoted(name)}.", saving.WHERE)
        st.button("Open", key=f"{key}:load", on_click=act(load))
        with st.popover("Rename", key=f"{key}:rename"), st.form(f"{key}:form", border=False):
            st.text_input("New name", name, key=key)
            st.form_submit_button("OK", on_click=act(partial(rename, name, key)))
        build = partial(files.to_file, scenario)
        download("File", build, name, "json", is_private=not saved.obstacle)
        st.button("Delete", key=f"{key}:delete", on_click=act(partial(saved.delete, scenario)))


def removed_rows() -> None:
    for index, scenario in enumerate(saved.removed):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.html(summary(scenario))
            restore = state.action(saving.WHERE, partial(saved.restore, scenario))
            st.button("Restore", key=state.key(f"restore:{index}"), on_click=restore)


layout.heading("What do we sign, or hand to the board?")
current, documents = st.columns([40, 60], gap="large")
with current:
    layout.section("This scenario")
    control("name")
    control("notes")
    with st.container(horizontal=True, gap="xsmall"):
        saved.button("Save")
        sharing.share_buttons()
        st.button("Start a new one", on_click=state.action(state.TOP_OF_PAGE, start_afresh))
    sign_off.offer_earlier_answers(saved)
with documents:
    with st.container():
        sign_off.from_the_record()
    sign_off.documents()
sign_off.answers_form(saved)

layout.section("Saved scenarios")
if saved.obstacle:
    for_now = "For now, these are gone once you reload this tab. To keep one, download its file."
    st.html(markup.caution(f"{saved.obstacle} {for_now}"))
    sign_in.button("saved")
for name, cause in saved.stored.unreadable:
    st.html(markup.caution(f"{quoted(name)} is still stored, but cannot be shown. {cause}"))
notices.show(saving.WHERE)
with st.container(gap="xsmall", key="saved-scenarios"):
    for scenario in saved.stored.scenarios:
        saved_row(scenario)
    if not saved.stored.scenarios:
        st.html(markup.paragraph("None yet. Give this scenario a name and press Save."))
    if saved.removed:
        layout.fold("Deleted or replaced in this tab", "history")(removed_rows)

comparison(saved)

layout.section("Open a scenario from elsewhere")
from_file, from_link = st.columns([40, 60], gap="large")
upload_key, link_key = state.key("upload"), state.key("link")
with from_file:
    st.file_uploader(
        f"A scenario file (up to {strict_json.MOST_BYTES // 1024} KB)",
        key=upload_key,
        max_upload_size=1,
        disabled=bool(visitor.refusal),
        on_change=state.action("open", partial(open_file, upload_key)),
    )
    if visitor.refusal:
        st.html(markup.hint("Uploads are off: see above. A link works in their place."))
with (
    from_link,
    st.form(state.key("link form"), border=False),
    st.container(horizontal=True, vertical_alignment="bottom"),
):
    st.text_input("A link, from this or any other Epsilon Desk", key=link_key)
    st.form_submit_button("Open link", on_click=state.action("open", partial(open_link, link_key)))
notices.show("open")
with layout.next_steps():
    navigation.link("release", "Release the real figures", "arrow_forward")
    navigation.link("ledger", "Record the spend in the ledger", "arrow_forward")
