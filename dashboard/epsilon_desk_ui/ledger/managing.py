"""Setting a limit for a budget's people, and closing it."""

import streamlit as st

from epsilon_desk.foundation.wording import counted, listed, quoted
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.limits import WantedLimit
from epsilon_desk.ledger.population import Population
from epsilon_desk.services.ledger import close_budget, set_limit
from epsilon_desk.sign_off import listings
from epsilon_desk_ui.framework import markup, notices, state
from epsilon_desk_ui.framework.forms import Form
from epsilon_desk_ui.ledger import choosing, naming

CLOSING = "Close this budget"
_LIMIT = "limit"


def limit(book: Book, people: Population) -> None:
    terms, present = book.budget.terms, people.limit
    about = f"It is {present}." if present else "There is none, so each budget is on its own."
    st.html(markup.titled(f"The limit for {quoted(terms.population, 80)}", about))
    for caution in people.cautions():
        st.html(markup.caution(caution))
    if choosing.actor().may_write:
        _limit_form(book, people)
    if people.limits:
        history = listings.limits(people.limits[::-1])
        st.html(markup.table(list(history.widths), history.rows))


def _limit_form(book: Book, people: Population) -> None:
    terms, present, key = book.budget.terms, people.limit, state.key(_LIMIT)
    epsilon = float(present.most.loss) if present and present.most else None
    form = Form(key, WantedLimit, {"epsilon": epsilon, "delta": None, "reason": ""})

    def send() -> None:
        wanted = form.read(
            population=terms.population, unit=present.unit if present else terms.unit
        )
        now = set_limit(
            choosing.ledger(), naming.named(choosing.actor(), key, book.budget.terms), wanted
        )
        state.remount_widgets()
        state.announce(
            f"For these people there is now {'a limit of ' if now.most else ''}{now}.", _LIMIT
        )

    with st.form(key, border=False, enter_to_submit=False):
        form.row("epsilon", "delta", "reason")
        naming.box(choosing.actor(), key)
        notices.show(_LIMIT)
        title = "Change the limit" if present else "Set the limit"
        st.form_submit_button(title, on_click=state.action(_LIMIT, send))


def closing(book: Book) -> None:
    key, name = state.key(CLOSING), quoted(book.budget.terms.name)

    def close() -> None:
        actor, reason = (
            naming.named(choosing.actor(), key, book.budget.terms),
            state.entered(f"{key}:reason"),
        )
        close_budget(choosing.ledger(), actor, book.budget, reason)
        state.remount_widgets()
        state.set_fold(CLOSING, is_open=False)
        state.announce(f"Closed {name}.", state.TOP_OF_PAGE)

    plans, waiting = len(book.open_plans()), len(book.requests_that_are("waiting"))
    effects = {
        "takes it off the working list": True,
        f"frees {counted(plans, 'reservation')}": plans,
        f"rejects {counted(waiting, 'waiting request')}": waiting,
    }
    does = listed(list(filter(effects.__getitem__, effects)))
    with st.form(key, border=False, enter_to_submit=False):
        st.html(
            markup.paragraph(
                f"Closing {name} {does}. What was spent still counts. It cannot be reopened."
            )
        )
        st.text_input("Reason, if you wish", key=f"{key}:reason", autocomplete="off")
        naming.box(choosing.actor(), key)
        notices.show(CLOSING)
        st.form_submit_button("Close it for good", on_click=state.action(CLOSING, close))
