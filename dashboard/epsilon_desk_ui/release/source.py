"""The table that a release is made from, and the ledger that pays for it.

A made-up table is charged to a made-up budget, and a real one never is.
"""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from epsilon_desk.release.drafts import files
from epsilon_desk.release.drafts.draft import Draft
from epsilon_desk.release.drafts.proposal import proposed
from epsilon_desk.release.examples import EXAMPLES, Example
from epsilon_desk.services.actor import Actor
from epsilon_desk.services.examples import LEARNER, practice_ledger
from epsilon_desk.tables.questions import OpenQuestionError
from epsilon_desk.tables.totals import Contents
from epsilon_desk_ui.access import stores
from epsilon_desk_ui.access.stores import Ledger
from epsilon_desk_ui.framework import state
from epsilon_desk_ui.tables.uploads import Slot, Upload

SLOT = Slot("release", Contents.PEOPLE)
_MADE_UP_LEDGER = state.Memory[Ledger | None]("made-up ledger", None)
_HAS_PROPOSED = state.Memory("has proposed columns", default=False)


def is_made_up() -> bool:
    return _MADE_UP_LEDGER.get() is not None


def ledger() -> Ledger:
    return _MADE_UP_LEDGER.get() or stores.ledger()


def actor() -> Actor:
    return LEARNER if is_made_up() else stores.actor()


def forget() -> None:
    SLOT.empty()
    _HAS_PROPOSED.set(False)
    _MADE_UP_LEDGER.set(None)
    _start_from(Draft())


def use_plan(draft: Draft) -> None:
    """A real file that is open stays so."""
    if is_made_up():
        forget()
    _HAS_PROPOSED.set(True)
    _start_from(draft.edited({"rehearsed_on": ""}))


def close_but_keep_the_plan() -> None:
    """As a saved plan would keep it: without bounds or groups that were the file's own."""
    SLOT.empty()
    _start_from(files.from_file(files.to_file(state.draft(Draft))))
    state.announce("The settings are kept. Choose the file to release from.", state.TOP_OF_PAGE)


def propose_columns(upload: Upload) -> None:
    """Once for each file, as soon as its columns are settled."""
    if not _HAS_PROPOSED.get():
        with suppress(OpenQuestionError):
            upload.reading.require_layout()
            state.replace_part(proposed(state.draft(Draft), upload.reading.records))
            _HAS_PROPOSED.set(True)


def read_again(upload: Upload, answers: Mapping[str, object]) -> None:
    """Another encoding may respell the headings, and the chosen columns follow."""
    draft, before = state.draft(Draft), upload.reading
    after = SLOT.put(upload.name, upload.contents, answers).reading
    if before.dialogue.declared("encoding") != after.dialogue.declared("encoding"):
        names = dict(zip(before.records.columns, after.records.columns, strict=False))
        paths = [
            "person",
            *(f"measures.{index}.column" for index in range(len(draft.measures))),
            *(f"groupings.{index}.column" for index in range(len(draft.groupings))),
        ]
        chosen = {path: names.get(draft.value_at(path), "") for path in paths}
        state.replace_part(draft.edited(chosen))


def choice_of_source() -> None:
    examples = {each.title: partial(_try, each) for each in EXAMPLES.values()}
    SLOT.choice_of_source("Invented people and an invented budget. Nothing is kept.", examples)


def _try(example: Example) -> None:
    SLOT.put(example.title, example.contents())
    _MADE_UP_LEDGER.set(practice_ledger())
    _HAS_PROPOSED.set(True)
    _start_from(example.draft)


def _start_from(draft: Draft) -> None:
    state.replace_part(draft)
    state.remount_widgets()
