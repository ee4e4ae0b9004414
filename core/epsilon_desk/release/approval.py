"""A release plan as a request, and the approval that a release carries out."""

from functools import lru_cache

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.ledger import admission
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Budget, Cost, Details, Entry, Stamp
from epsilon_desk.ledger.events import Asked, FiledRequest
from epsilon_desk.release import wording
from epsilon_desk.release.drafts import files
from epsilon_desk.release.drafts.draft import Draft
from epsilon_desk.release.plan import Plan

# How a file is written can be answered only with the file in hand, and changes no cost.
_ABOUT_THE_FILE = ("decimal", "dates", "percent", "similar_groups", "similar_people")
# In place of a fingerprint, which comes from the rows and so is never stored.
_THE_FILE_ITSELF = "same"


def asking_for(draft: Draft, budget: Budget, details: Details, *, was_rehearsed: bool) -> Asked:
    """`was_rehearsed` on the very file that it is meant for."""
    if draft.takes_from_data:
        raise InputError(
            "A request stays on the record, so it cannot hold bounds or groups that were taken "
            "from the data. Type them, or find the bounds privately."
        )
    stored = draft.edited({"rehearsed_on": _THE_FILE_ITSELF if was_rehearsed else ""})
    text = files.to_file(stored).decode()
    return Asked(wording.cost(plan_in(text, budget), budget), details, plan=text)


def draft_in(text: str) -> Draft:
    return files.from_file(text.encode())


@lru_cache(maxsize=256)
def plan_in(text: str, budget: Budget) -> Plan:
    plan = (draft := draft_in(text)).plan(budget)
    return plan.as_rehearsed() if draft.rehearsed_on else plan


def request_for(book: Book, plan: Plan, among: list[FiledRequest]) -> FiledRequest | None:
    answers = {name: getattr(plan, name) for name in _ABOUT_THE_FILE}
    for request in among:
        asked = request.asked.plan and plan_in(request.asked.plan, book.budget)
        if asked and asked.model_copy(update=answers).asks_the_same_as(plan):
            return request
    return None


def approval_of(book: Book, plan: Plan) -> FiledRequest | None:
    return request_for(book, plan, book.requests_that_are("approved"))


def as_approved(book: Book, plan: Plan) -> Plan:
    """It goes on saying that it was rehearsed, whoever releases it."""
    approved = approval_of(book, plan)
    was_rehearsed = approved and plan_in(approved.asked.plan, book.budget).from_data
    return plan.as_rehearsed() if was_rehearsed else plan


def paying(book: Book, stamp: Stamp, plan: Plan, cost: Cost, details: Details) -> Entry:
    """An approved release keeps the purpose that was approved, and takes its reserved place."""
    reserved = None
    if approved := approval_of(book, plan):
        details, reserved = (
            approved.asked.details.edited({"day": details.day}),
            approved.reservation,
        )
    return admission.spending(book, stamp, cost, details, is_release=True, carries_out=reserved)
