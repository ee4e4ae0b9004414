"""What the timeline plans, as requests that the ledger can price and record."""

from epsilon_desk.foundation.figures import exact, round_up
from epsilon_desk.foundation.findings import Fix, offer
from epsilon_desk.foundation.wording import number
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.requests import Request
from epsilon_desk.scenarios.from_ledger import CARRIED_DIGITS, came_from_the_ledger
from epsilon_desk.scenarios.scenario import Scenario


def planned_requests(scenario: Scenario, book: Book) -> list[Fix]:
    """None for a budget that protects another unit, where the same ε would be the wrong price."""
    if book.budget.terms.unit != scenario.guarantee.unit:
        return []
    timeline = scenario.timeline
    requests = []
    if timeline.training_repeats != "never":
        requests += offer("The training run", Request(), kind="training")
    for spend in timeline.scheduled:
        if not came_from_the_ledger(spend):
            label = f"{spend.name} (ε = {number(spend.epsilon)})"
            requests += offer(label, Request(), epsilon=spend.epsilon, delta=spend.delta)
    return requests


def unrecorded(scenario: Scenario, book: Book) -> list[Fix]:
    """What the timeline counts as spent, beyond the record of what seems to be the same budget."""
    timeline, terms, spent = scenario.timeline, book.budget.terms, book.spent.on()
    # At the timeline's own precision, or one that came from this ledger would seem to be ahead.
    is_ahead = timeline.epsilon_already_spent > round_up(spent.loss, CARRIED_DIGITS)
    is_the_same = (terms.unit, terms.epsilon) == (scenario.guarantee.unit, timeline.budget)
    if not (is_ahead and is_the_same and terms.rule == "addition"):
        return []
    epsilon = round_up(exact(timeline.epsilon_already_spent) - spent.loss, CARRIED_DIGITS)
    delta = max(0, round_up(exact(timeline.delta_already_spent) - spent.delta, CARRIED_DIGITS))
    label = f"What was already spent (ε = {number(epsilon)})"
    return offer(label, Request(), epsilon=epsilon, delta=delta)
