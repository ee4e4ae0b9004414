"""The record that fills the most pages."""

from epsilon_desk.checks.risk.check import RISK
from epsilon_desk.checks.timeline.check import TIMELINE
from epsilon_desk.ledger.requests import Request
from epsilon_desk.release.approval import as_approved, asking_for
from epsilon_desk.release.cells import PlacedRows
from epsilon_desk.services.actor import Actor
from epsilon_desk.services.ledger import spend, void
from epsilon_desk.services.release import release
from epsilon_desk.services.requests import approve, request
from epsilon_desk.storage.records import record_of
from epsilon_desk_ui.documents.provenance import Provenance
from tests.ledger.books import details, limit, open_in, record, terms
from tests.release.making import FOUR_KINDS, draft_for, records_of
from tests.scenarios.making import signable


def wordiest(ledger):
    """What a document's writer takes: long texts, with every difference and caution."""
    words = "Women and men who work weekends in Wolverhampton " * 7
    people = {"population": words[:80], "unit": "record"}
    budget = open_in(ledger, terms(50, name=words[:60], needs_approval=True, **people))
    record(ledger, open_in(ledger, terms(1, population=words[:80])), 1)
    asker, officer = (Actor(f"{first}{words[:60]} (not signed in)", True) for first in "AB")
    draft = draft_for(statistics=FOUR_KINDS, epsilon=1.234567, noise="gaussian")
    for _ in range(7):
        asked = asking_for(draft, budget, details(words[:300]), was_rehearsed=True)
        approve(ledger, officer, budget, request(ledger, asker, budget, asked).number)
        plan = as_approved(ledger.book(budget), draft.plan(budget))
        release(ledger, asker, budget, plan, PlacedRows.of(records_of("Ann;A;50"), plan), details())
    past = {"already_happened": True, "reason": words[:300]}
    for _ in range(3):
        spend(ledger, asker, budget, Request(epsilon=1.1), details(words[:300]), **past)
    void(ledger, officer, budget, len(ledger.book(budget).entries), words[:300])
    limit(ledger, 1, **people)
    changes = {"name": words[:80], "guarantee.delta": 1e-12}
    return signable(RISK, TIMELINE, changes=changes), Provenance(), record_of(ledger, budget)
