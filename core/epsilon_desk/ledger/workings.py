"""How the ledger's figures were worked out, and those that the command line prints."""

from collections.abc import Iterator
from fractions import Fraction

from epsilon_desk.foundation.figures import Basis, Figure, allowance, cost, decimal, exact
from epsilon_desk.foundation.findings import Source
from epsilon_desk.foundation.guarantee import CONTINUOUS_LAPLACE
from epsilon_desk.foundation.wording import counted, down, number, quoted, up
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.forecast import RECENT_DAYS
from epsilon_desk.ledger.model import LedgerResult, share_of_group
from epsilon_desk.ledger.rules import RenyiFilter, amounts, in_full
from epsilon_desk.published import papers

EXCEEDED_FILTER = (
    "A filter was exceeded, so the lifetime total holds only if that overspend was not chosen "
    "after seeing earlier results."
)


def steps(result: LedgerResult) -> Iterator[str]:
    book, terms, rule = result.book, result.book.budget.terms, result.book.budget.rule
    share, written = share_of_group(book), rule.written
    if isinstance(rule, RenyiFilter):
        yield (
            f"This budget uses a Rényi filter of order {number(rule.order)}, fixed when it was "
            f"opened. Each entry's Rényi loss is added up, and may reach "
            f"{down(rule.allowance.loss)}. Staying within that guarantees "
            f"ε = {number(terms.epsilon)} with "
            f"δ = {number(terms.delta)}. A percentage is a share of that loss, not of ε."
        )
        yield (
            f"δ = {in_full(rule.allowance.delta)} is set aside for entries known only by an ε and "
            "a δ. Gaussian noise and training runs take none of it."
        )
    else:
        yield (
            "This budget simply adds each entry's ε, and each entry's δ, in exact decimals. "
            "Gaussian noise or a training run fixes its own δ, by default a hundredth of the "
            "budget's, and pays its ε at that δ."
        )
    if terms.groups:
        yield (
            "Each person is in one group. So the total is the entries on everyone, "
            f"{written(book.spent.own('').loss)} spent, plus those on the costliest group."
        )
    yield (
        f"Spent {written(share.spent.loss)} and planned {written(share.planned.loss)} leave "
        f"{written(book.left().loss, is_left=True)}. Of δ, {in_full(share.spent.delta)} is spent "
        f"and {in_full(share.planned.delta)} planned."
    )
    if quote := result.quote:
        yield (
            f"The spend is: {quote.cost.description}. On its own that is "
            f"ε = {in_full(quote.cost.epsilon)} with δ = {in_full(quote.cost.delta)}."
        )
    if outlook := result.forecast:
        yield (
            f"The present rate is that of the last {RECENT_DAYS} days or of the whole period so "
            f"far, whichever empties the budget sooner: here "
            f"{counted(outlook.days_observed, 'day')}. It applies to what every plan leaves."
        )
    if result.tight:
        yield (
            f"Taken together by the accountant, the spent entries come to ε = "
            f"{up(result.tight.epsilon)} at δ = {number(terms.delta)}. This tight total holds only "
            "if no spend was chosen after seeing another's results, so it never admits a spend."
        )
    total = result.lifetime.total
    yield (
        f"A new period restores nobody's privacy. The budgets for {quoted(terms.population, 80)} "
        f"add up to ε = {in_full(total.loss)} with δ = {in_full(min(total.delta, Fraction(1)))}."
    )
    if any(each.budget.terms.rule == "renyi" for each, _ in result.lifetime.counted):
        yield "A Rényi filter guarantees only its whole budget, so all of it counts once used."
    if not result.lifetime.is_guaranteed:
        yield EXCEEDED_FILTER
    if book.limit:
        yield (
            f"{book.limit.explained(book.budget)} The others have spent or planned "
            f"{amounts(book.limit.others_taken)}, and what is left here allows for that."
        )


def assumptions(result: LedgerResult) -> Iterator[str]:
    terms = result.book.budget.terms
    yield "Every use of these people's data is recorded here. The ledger cannot see any other."
    yield (
        f"Every ε and noise multiplier that is entered holds for one {terms.unit}, added or "
        "removed. An ε with no δ means δ = 0."
    )
    yield "A voided entry never took place. Withdrawing a published figure restores no privacy."
    if terms.groups:
        yield (
            f"Each {terms.unit} is in exactly one group for the whole period, whatever the number "
            "of their rows. Someone who moves bears the cost of both groups."
        )
    yield f"Where an entry says Laplace: {CONTINUOUS_LAPLACE[:1].lower()}{CONTINUOUS_LAPLACE[1:]}"


def sources(result: LedgerResult) -> tuple[Source, ...]:
    is_filter = result.book.budget.terms.rule == "renyi"
    shared = papers.ADAPTIVE_COMPOSITION, papers.LOSS_DISTRIBUTIONS
    of_limit = [papers.CONCURRENT_COMPOSITION] if result.book.limit else []
    return (*([papers.RENYI_FILTER] if is_filter else []), *shared, *of_limit)


def standing_figures(book: Book) -> Iterator[Figure]:
    terms, rule = book.budget.terms, book.budget.rule
    share, left = share_of_group(book), book.left()
    yield Figure("name", terms.name, basis=Basis.INPUT)
    yield Figure("rule", terms.rule, basis=Basis.INPUT)
    yield Figure("epsilon", decimal(exact(terms.epsilon)), basis=Basis.INPUT)
    yield Figure("delta", decimal(exact(terms.delta)), basis=Basis.INPUT)
    for item, charge in (("spent", share.spent), ("committed", share.planned), ("left", left)):
        if isinstance(rule, RenyiFilter):
            rounded = allowance if item == "left" else cost
            yield rounded(f"share {item}", rule.in_units(charge.loss), "%")
        else:
            yield Figure(f"epsilon {item}", decimal(charge.loss))
        yield Figure(f"delta {item}", decimal(charge.delta))
    yield Figure("exceeded", "yes" if book.is_exceeded else "no")
