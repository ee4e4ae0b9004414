"""The largest request of the same kind that would still fit."""

from bisect import bisect_left
from collections.abc import Callable
from fractions import Fraction

from epsilon_desk.accounting.search import last_within
from epsilon_desk.checks.training.inputs import LEAST_NOISE, MOST_NOISE, TrainingInputs
from epsilon_desk.foundation.figures import SCREEN_DIGITS, round_down, round_up
from epsilon_desk.foundation.findings import Fix, offer
from epsilon_desk.foundation.wording import number, queries
from epsilon_desk.ledger.admission import fit_of
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.requests import MOST_QUERIES, Request, cost_of
from epsilon_desk.ledger.rules import READABLE_DIGITS


def largest_that_fit(book: Book, request: Request, training: TrainingInputs) -> list[Fix]:
    """Each differs in one value, and has been priced and found to fit."""

    def fits(fix: Fix) -> bool:
        asked = fix.inputs if isinstance(fix.inputs, Request) else request
        run = fix.inputs if isinstance(fix.inputs, TrainingInputs) else training
        return fit_of(book, cost_of(asked, book.budget, run), request.group).fits

    room = book.left(request.group).loss
    if not room:
        return []
    if request.kind == "training":
        found = _least_noise_for_training(book, request, training, room)
    elif request.is_known_by_noise:
        found = [*_most_queries(book, request), *_least_noise(book, request, room)]
    else:
        found = [*_most_queries(book, request), *_largest_epsilon(book, request, room)]
    return list(filter(fits, found))


def _largest_epsilon(book: Book, request: Request, room: Fraction) -> list[Fix]:
    digits = READABLE_DIGITS if request.uses == 1 else SCREEN_DIGITS
    largest = book.budget.rule.largest_epsilon(room / request.uses, request.pure_kind)
    epsilon = round_down(largest, digits)
    label = f"ε = {number(epsilon)}" + (" each" if request.kind == "queries" else "")
    return offer(label, request, epsilon=epsilon)


def _most_queries(book: Book, request: Request) -> list[Fix]:
    if request.kind != "queries":
        return []

    def is_too_many(count: int) -> bool:
        cost = cost_of.__wrapped__(request.model_copy(update={"count": count}), book.budget)
        return not fit_of(book, cost, request.group).fits

    most = bisect_left(range(1, MOST_QUERIES + 1), True, key=is_too_many)
    return offer(queries(most), request, count=most)


def _least_noise(book: Book, request: Request, room: Fraction) -> list[Fix]:
    def loss(noise: float) -> float:
        return float(cost_of(request.edited({"noise_multiplier": noise}), book.budget).charge.loss)

    return _with_least_noise(request, loss, room)


def _least_noise_for_training(
    book: Book, request: Request, training: TrainingInputs, room: Fraction
) -> list[Fix]:
    def loss(noise: float) -> float:
        run = training.edited({"noise_multiplier": noise})
        return float(cost_of(request, book.budget, run).charge.loss)

    return _with_least_noise(training, loss, room)


def _with_least_noise(
    inputs: Request | TrainingInputs, loss: Callable[[float], float], room: Fraction
) -> list[Fix]:
    start = inputs.noise_multiplier
    noise = last_within(
        loss, float(room), start=start, cheapest=MOST_NOISE, dearest=LEAST_NOISE, snap=round_up
    )
    if noise is None:
        return []
    return offer(f"a noise multiplier of {number(noise)} or more", inputs, noise_multiplier=noise)
