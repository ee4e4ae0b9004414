"""Asking, deciding and carrying out, and that nothing gets round an approval."""

from fractions import Fraction

import pytest

from epsilon_desk.foundation.errors import AccessError, InputError, OverBudgetError, RefusedError
from epsilon_desk.ledger import decisions
from epsilon_desk.ledger.requests import Request
from epsilon_desk.ledger.review import review
from epsilon_desk.ledger.spend_rows import read_spends
from epsilon_desk.release.approval import asking_for
from epsilon_desk.release.cells import PlacedRows
from epsilon_desk.services import ledger as services
from epsilon_desk.services.actor import Actor
from epsilon_desk.services.release import release
from epsilon_desk.services.requests import approve, carry_out, reject, request
from epsilon_desk.tables.reading import Reading
from tests.ledger.books import ANA, TESTER, TODAY, ask, details, limit, open_in, terms
from tests.release.making import draft_for, records_of

READER = Actor("bob@example.org", may_write=False, account="bob@example.org")
DRAFT = draft_for(statistics=["sum"], epsilon=0.5)


@pytest.fixture
def guarded(ledger):
    return open_in(ledger, terms(1, needs_approval=True))


def steps(ledger, budget):
    return [(each.kind, each.stamp.author) for each in ledger.book(budget).events]


def spend(ledger, budget, epsilon=0.1, purpose="Report", **options):
    return services.spend(
        ledger, TESTER, budget, Request(epsilon=epsilon), details(purpose), **options
    )


def imported(ledger, budget, status="spent", **options):
    spends = read_spends(Reading(f"purpose,epsilon,status\nList,0.1,{status}".encode(), {}), TODAY)
    return services.import_spends(ledger, TESTER, budget, spends, **options)


def released(ledger, budget, draft=DRAFT, actor=TESTER):
    plan = draft.plan(budget)
    rows = PlacedRows.of(records_of("Ann;A;50"), plan)
    return release(ledger, actor, budget, plan, rows, details("Something else"))


def approved_release(ledger, budget, was_rehearsed=False):
    asked = asking_for(DRAFT, budget, details("Pay"), was_rehearsed=was_rehearsed)
    return approve(ledger, TESTER, budget, request(ledger, ANA, budget, asked).number)


def test_approval_reserves_and_carrying_out_charges_once(ledger, guarded):
    assert (ask(ledger, guarded, 0.6).number, ledger.book(guarded).left().loss) == (1, 1)
    assert ledger.waiting() == [guarded]
    approve(ledger, TESTER, guarded, 1)
    assert (ledger.book(guarded).left().loss, ledger.waiting()) == (Fraction("0.4"), [])
    assert carry_out(ledger, ANA, guarded, 1, TODAY, "x") == carry_out(
        ledger, ANA, guarded, 1, TODAY, "x"
    )
    with pytest.raises(InputError, match="was carried out by entry 2"):
        carry_out(ledger, ANA, guarded, 1, TODAY)
    book = ledger.book(guarded)
    assert book.taken.on().loss == book.spent.on().loss == Fraction("0.6")
    assert steps(ledger, guarded) == [("requested", ANA.name), ("approved", "tester")]


def test_an_approval_that_does_not_fit_is_refused_on_the_record_and_the_request_waits(
    ledger, guarded
):
    for purpose in "AB":
        ask(ledger, guarded, 0.6, purpose)
    approve(ledger, TESTER, guarded, 1)
    with pytest.raises(OverBudgetError, match=r"shortfall ε = 0.2"):
        approve(ledger, TESTER, guarded, 2)
    with pytest.raises(InputError, match="“Reason” cannot be empty"):
        reject(ledger, TESTER, guarded, 2, " ")
    reject(ledger, TESTER, guarded, 2, "No room")
    with pytest.raises(InputError, match="already rejected, by “tester”"):
        approve(ledger, TESTER, guarded, 2)
    with pytest.raises(RefusedError, match="is rejected"):
        carry_out(ledger, ANA, guarded, 2, TODAY)
    kinds = [kind for kind, _ in steps(ledger, guarded)]
    assert kinds[2:] == ["approved", "refused", "rejected", "refused"]


def test_a_refused_spend_leaves_a_trace_once_and_its_id_can_be_used_again(ledger):
    budget = open_in(ledger, terms(1))
    for _ in range(2):
        with pytest.raises(OverBudgetError):
            spend(ledger, budget, 2, request_id="click")
    (event,) = ledger.book(budget).events
    assert (event.kind, event.asked.cost.epsilon, event.stamp.author) == ("refused", 2, "tester")
    assert spend(ledger, budget, 1, request_id="click").number == 1


@pytest.mark.parametrize("name", ["ana@example.org", " ANA@example.org"])
def test_nobody_approves_their_own_request_even_by_typing_their_name(ledger, guarded, name):
    ask(ledger, guarded, 0.1)
    with pytest.raises(RefusedError, match="someone else must approve"):
        approve(ledger, TESTER.calling_themselves(name), guarded, 1)
    assert ledger.book(guarded).entries == ()


def test_without_that_term_one_person_may_do_both(ledger):
    budget = open_in(ledger, terms(1))
    ask(ledger, budget, 0.1, actor=TESTER)
    assert approve(ledger, TESTER, budget, 1).reservation == 1


WAYS_ROUND = {
    "spend": spend,
    "reserve": lambda *context: spend(*context, is_planned=True),
    "reserve the past": lambda *c: spend(*c, is_planned=True, already_happened=True, reason="R"),
    "no reason": lambda *context: spend(*context, already_happened=True, reason=" "),
    "only a reason": lambda *context: spend(*context, reason="R"),
    "import": imported,
    "import with no reason": lambda *context: imported(*context, already_happened=True),
    "import a plan": lambda *c: imported(*c, "planned", already_happened=True, reason="R"),
    "release": released,
}


@pytest.mark.parametrize("is_closed", [False, True])
@pytest.mark.parametrize("attempt", WAYS_ROUND.values(), ids=WAYS_ROUND)
def test_nothing_gets_round_approval_or_closing(ledger, attempt, is_closed):
    budget = open_in(ledger, terms(1, needs_approval=not is_closed))
    if is_closed:
        services.close_budget(ledger, TESTER, budget)
    with pytest.raises(RefusedError, match="was closed" if is_closed else "needs approval"):
        attempt(ledger, budget)
    assert (ledger.book(budget).entries, steps(ledger, budget)[-1]) == ((), ("refused", "tester"))


@pytest.mark.parametrize("attempt", [spend, imported])
def test_what_has_happened_is_recorded_with_its_reason(ledger, guarded, attempt):
    attempt(ledger, guarded, already_happened=True, reason="Sent by mistake")
    (event,) = ledger.book(guarded).events
    assert (event.kind, event.entry, event.reason) == ("exception", 1, "Sent by mistake")


def test_a_spend_takes_its_approval_only_if_it_is_the_same(ledger, guarded):
    approve(ledger, TESTER, guarded, ask(ledger, guarded, 0.5).number)
    for other in ({"epsilon": 0.4}, {"epsilon": 0.5, "purpose": "Other"}):
        with pytest.raises(RefusedError):
            spend(ledger, guarded, **other)
    entry = spend(ledger, guarded, 0.5, "REPORT", request_id="job")
    assert (entry.closes, spend(ledger, guarded, 0.5, "REPORT", request_id="job")) == (1, entry)
    with pytest.raises(RefusedError):
        spend(ledger, guarded, 0.5)


def test_an_approved_plan_pays_for_that_release_alone_and_once(ledger, guarded):
    approved_release(ledger, guarded)
    for change in ({"epsilon": 0.4}, {"groupings.0.groups": "A,C"}, {"measures.0.high": 99}):
        with pytest.raises(RefusedError, match="needs approval"):
            released(ledger, guarded, DRAFT.edited(change))
    for carry in (carry_out, services.carry_out):
        with pytest.raises(RefusedError, match="only that release"):
            carry(ledger, TESTER, guarded, 1, TODAY)
    entry = released(ledger, guarded, DRAFT.edited({"decimal": "comma"}), ANA).entry
    assert (entry.closes, entry.purpose, entry.stamp.author) == (1, "Pay", ANA.name)
    with pytest.raises(RefusedError):
        released(ledger, guarded)
    assert ledger.book(guarded).taken.on().loss == Fraction("0.5")


def test_a_request_keeps_nothing_from_the_rows_but_says_that_it_was_rehearsed(ledger, guarded):
    approved_release(ledger, guarded, was_rehearsed=True)
    assert released(ledger, guarded).release.plan.from_data == ("settings",)
    marked = DRAFT.edited({"rehearsed_on": "ab12"})
    assert "ab12" not in asking_for(marked, guarded, details(), was_rehearsed=True).plan
    from_data = DRAFT.edited({"groupings.0.is_from_data": True})
    with pytest.raises(InputError, match="taken from the data"):
        asking_for(from_data, guarded, details(), was_rehearsed=False)


def test_a_requester_may_only_ask_and_carry_out_their_own(ledger):
    budget = open_in(ledger, terms(2))
    approve(ledger, TESTER, budget, ask(ledger, budget, 0.1, actor=TESTER).number)
    ask(ledger, budget, 0.1)
    for attempt in (
        lambda: ask(ledger, budget, 0.1, actor=READER),
        lambda: approve(ledger, ANA, budget, 2),
        lambda: reject(ledger, ANA, budget, 2, "No"),
        lambda: carry_out(ledger, ANA, budget, 1, TODAY),
        lambda: released(ledger, budget, actor=ANA),
        lambda: services.spend(ledger, ANA, budget, Request(epsilon=0.1), details()),
        lambda: services.close_budget(ledger, ANA, budget),
        lambda: services.set_limit(ledger, ANA, None),
    ):
        with pytest.raises(AccessError):
            attempt()
    assert len(ledger.book(budget).entries) == 1


def test_a_repeated_request_is_filed_once_and_the_queue_is_limited(ledger, guarded, monkeypatch):
    monkeypatch.setattr(decisions, "MOST_WAITING", 1)
    assert {ask(ledger, guarded, 0.1, request_id="click").number for _ in range(2)} == {1}
    with pytest.raises(InputError, match="request 1, has other details"):
        ask(ledger, guarded, 0.2, request_id="click")
    with pytest.raises(InputError, match="are waiting"):
        ask(ledger, guarded, 0.2)


def test_closing_frees_what_is_reserved_for_the_other_budgets(ledger, guarded):
    other = open_in(ledger, terms(1, name="Other"))
    limit(ledger, 1)
    for purpose in "AB":
        approve(ledger, TESTER, guarded, ask(ledger, guarded, 0.3, purpose).number)
    carry_out(ledger, ANA, guarded, 1, TODAY)
    ask(ledger, guarded, 0.1)
    book = services.close_budget(ledger, TESTER, guarded, "The year is over")
    standings = list(map(book.standing_of_request, book.requests))
    assert standings == ["carried out", "withdrawn", "rejected"]
    assert (ledger.working(), ledger.book(other).left().loss) == ([other], Fraction("0.7"))
    with pytest.raises(RefusedError, match="was closed"):
        ask(ledger, guarded, 0.1)


def test_the_review_counts_all_that_these_people_bear(ledger, guarded):
    spend(ledger, open_in(ledger, terms(5, name="Other")), 2.25)
    book, people = ledger.among_same_people(guarded)
    sentence = review(book, people.books, ask(ledger, guarded, 0.75).asked).sentence
    # e^ε ÷ (1 + e^ε) is 0.9047 at 2.25, and 0.9526 at 3.
    assert "leaves ε = 0.25" in sentence
    assert "makes ε = 3:" in sentence
    assert "up to 96 times in 100, against 91 without it" in sentence


@pytest.mark.parametrize(
    ("status", "purpose"), [("spent", "Sold to a broker"), ("planned", "Report")]
)
def test_an_import_cannot_use_an_approval_for_something_else(ledger, guarded, status, purpose):
    approve(ledger, TESTER, guarded, ask(ledger, guarded, 1).number)
    reserved = ledger.book(guarded).entry(1).stamp.id
    text = (
        "entry,id,status,purpose,epsilon,date,closes_entry\n"
        f"1,{reserved},carried out,Report,1,{TODAY},\n2,x,{status},{purpose},1,{TODAY},1"
    )
    with pytest.raises(RefusedError, match="only that spend"):
        services.import_spends(
            ledger, TESTER, guarded, read_spends(Reading(text.encode(), {}), TODAY)
        )


def test_an_approved_plan_cannot_come_to_take_one_person_for_several(ledger, guarded):
    draft = DRAFT.edited({"person": "who", "similar_people": "same"})
    asked = asking_for(draft, guarded, details(), was_rehearsed=False)
    approve(ledger, TESTER, guarded, request(ledger, ANA, guarded, asked).number)
    with pytest.raises(RefusedError):
        released(ledger, guarded, draft.edited({"similar_people": "different"}))


def test_of_two_approvals_of_one_plan_each_requester_takes_their_own(ledger, guarded):
    approved_release(ledger, guarded)
    cy = Actor("cy@example.org", may_write=False, account="cy@example.org", is_requester=True)
    asked = asking_for(DRAFT, guarded, details("Cy's"), was_rehearsed=False)
    approve(ledger, TESTER, guarded, request(ledger, cy, guarded, asked).number)
    assert [released(ledger, guarded, actor=each).entry.closes for each in (cy, ANA)] == [2, 1]


def test_the_review_says_what_its_total_leaves_out(ledger, guarded):
    spend(ledger, open_in(ledger, terms(9, name="Homes", unit="household")), 8)
    book, people = ledger.among_same_people(guarded)
    verdict = review(book, people.books, ask(ledger, guarded, 0.1).asked)
    assert (verdict.status, "real risk is higher" in verdict.sentence) == ("marginal", True)
