"""A release plan as a request, and the approval that a release carries out."""

from collections.abc import Iterator
from functools import lru_cache

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.ledger import admission
from epsilon_desk.ledger.book import Book, RequestStanding
from epsilon_desk.ledger.entries import Budget, Cost, Details, Entry, Stamp
from epsilon_desk.ledger.events import Asked, FiledRequest
from epsilon_desk.ledger.terms import name_key
from epsilon_desk.release import wording
from epsilon_desk.release.drafts import files
from epsilon_desk.release.drafts.draft import Draft
from epsilon_desk.release.plan import Plan

# How a file is written can be answered only with the file in hand, and changes no cost.
_ABOUT_THE_FILE = ("decimal", "dates", "percent", "similar_groups")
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


def requests_for(book: Book, plan: Plan, standing: RequestStanding) -> Iterator[FiledRequest]:
    answers = {name: getattr(plan, name) for name in _ABOUT_THE_FILE}
    if plan.similar_people == "same":  # The other way, one person could pass for several.
        answers["similar_people"] = plan.similar_people
    for request in book.requests_that_are(standing):
        asked = request.asked.plan and plan_in(request.asked.plan, book.budget)
        if asked and asked.model_copy(update=answers).asks_the_same_as(plan):
            yield request


def approval_of(book: Book, plan: Plan, author: str = "", purpose: str = "") -> FiledRequest | None:
    """Of several for the same plan, the one with this purpose, or else the author's own."""

    def nearness(each: FiledRequest) -> tuple[bool, bool]:
        return name_key(each.asked.details.purpose) == name_key(purpose), each.stamp.is_by(author)

    return max(requests_for(book, plan, "approved"), key=nearness, default=None)


def lapse_of(book: Book, number: int) -> str:
    """Why that request cannot be released, if it cannot."""
    request = book.request(number)
    standing = book.standing_of_request(request)
    if standing == "carried out":
        entry = book.closed_by[request.reservation or 0].number
        return f"Request {number} was released as entry {entry}. See “Earlier releases”."
    return (
        ""
        if standing == "approved"
        else f"Request {number} is {standing}, so it cannot be released."
    )


def as_approved(book: Book, plan: Plan) -> Plan:
    """It goes on saying that it was rehearsed, whoever releases it."""
    approved = (plan_in(e.asked.plan, book.budget) for e in requests_for(book, plan, "approved"))
    return plan.as_rehearsed() if any(each.from_data for each in approved) else plan


def paying(book: Book, stamp: Stamp, plan: Plan, cost: Cost, details: Details) -> Entry:
    """An approved release keeps the purpose that was approved, and takes its reserved place."""
    reserved = None
    if approved := approval_of(book, plan, stamp.author, details.purpose):
        details, reserved = (
            approved.asked.details.edited({"day": details.day}),
            approved.reservation,
        )
    return admission.spending(book, stamp, cost, details, is_release=True, carries_out=reserved)
