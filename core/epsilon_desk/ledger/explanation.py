"""The ledger's answer in words."""

from collections.abc import Iterator
from dataclasses import replace

from epsilon_desk.foundation.findings import Findings, Fix, Highlight, Status, Verdict
from epsilon_desk.foundation.wording import (
    calendar_day,
    counted,
    listed,
    number,
    quoted,
    short_day,
    up,
)
from epsilon_desk.ledger.model import LedgerResult, Quote, share_of_group
from epsilon_desk.ledger.rules import NOTHING, RenyiFilter, amounts, in_full
from epsilon_desk.ledger.workings import assumptions, sources, standing_figures, steps

QUESTION = "Can we afford this?"


def explain(result: LedgerResult) -> Findings:
    quote = result.quote
    is_open = not (result.has_ended or result.book.closing)
    fixes = quote.largest if quote and not quote.fit.fits and is_open else ()
    return Findings(
        _verdict(result),
        tuple(_highlights(result)),
        tuple(Fix(f"Try {each.label}", each.inputs) for each in fixes),
        tuple(_cautions(result)),
        tuple(steps(result)),
        tuple(assumptions(result)),
        sources(result),
        tuple(standing_figures(result.book)),
    )


def _verdict(result: LedgerResult) -> Verdict:
    if result.obstacle:
        return Verdict(Status.UNKNOWN, "Cannot be priced", result.obstacle)
    if not result.quote:
        verdict = standing(result)
        invitation = " Enter a spend to see if it fits." if verdict.status is Status.PASS else ""
        return replace(verdict, sentence=verdict.sentence + invitation)
    if result.book.closing:
        late = "It takes only what has already happened, with a reason."
        return Verdict(Status.FAIL, "No: this budget is closed", late)
    if result.has_ended:
        late = "It takes only late records of what happened within its period."
        room = "This one would fit." if result.quote.fit.fits else result.quote.fit.refusal
        return Verdict(Status.FAIL, "No: this budget has ended", f"{late} {room}")
    return _answer(result, result.quote)


def _answer(result: LedgerResult, quote: Quote) -> Verdict:
    fit, written = quote.fit, result.book.budget.rule.written
    labels = [each.label for each in quote.largest]
    if not labels:
        largest = ""
    elif quote.request.is_known_by_noise:
        most = "at most " if len(labels) > 1 or "noise" not in labels[0] else ""
        largest = f"It would fit with {most}{', or with '.join(labels)}."
    else:
        largest = f"The most that would fit is {listed(labels, 'or')}."
    if not fit.fits:
        return Verdict(Status.FAIL, "No: it does not fit", f"{fit.refusal} {largest}".strip())
    after = fit.left_afterwards
    whose = f" for {quoted(quote.request.group)}" if quote.request.group else ""
    delta = f" and δ = {in_full(fit.requested.delta)}" if fit.requested.delta else ""
    sentence = f"It takes {written(fit.requested.loss)}{delta}, and leaves {after}{whose}."
    needs_approval = result.book.budget.terms.needs_approval
    label = "It fits, but needs approval" if needs_approval else "Yes: it fits"
    return Verdict(Status.PASS, label, f"{sentence} {largest}".strip())


def standing(result: LedgerResult) -> Verdict:
    """Where the budget stands, whatever is requested."""
    book, terms = result.book, result.book.budget.terms
    if book.is_exceeded:
        advice = (
            "Its promise no longer holds. Stop using that data, and tell whoever set the budget."
        )
        return Verdict(Status.FAIL, "Exceeded", f"{_excess(result)} {advice}")
    if book.limit and (over := result.past_the_limit) != NOTHING:
        sentence = f"All that was spent on these people passes their limit by {amounts(over)}."
        return Verdict(
            Status.FAIL, "Past the limit", f"{sentence} {book.limit.explained(book.budget)}"
        )
    written = book.budget.rule.written
    left = written(book.left().loss, is_left=True)
    if closing := book.closing:
        who = f"{closing.stamp.author} closed it on {calendar_day(closing.stamp.day)}."
        return Verdict(Status.UNKNOWN, "Closed", f"{who} It spent {written(book.spent.on().loss)}.")
    if result.has_ended:
        sentence = f"Its period was {terms.period}. It spent {written(book.spent.on().loss)}."
        return Verdict(Status.UNKNOWN, "Ended", sentence)
    if book.is_overcommitted:
        return Verdict(Status.MARGINAL, "Too much is planned", _excess(result))
    if book.limit and book.is_held_by_limit and not book.left().loss:
        return Verdict(Status.MARGINAL, "Stopped by the limit", book.limit.explained(book.budget))
    if not book.left().loss:
        some = any(book.left(group).loss for group in terms.groups)
        rest = "Only a spend confined to another group can fit." if some else "Nothing more fits."
        return Verdict(Status.MARGINAL, "Used up", f"All of it is spent or planned. {rest}")
    sentence = f"{left} is left, of a budget of ε = {number(terms.epsilon)}."
    if book.limit and book.is_held_by_limit:
        most, others = book.limit.most.loss, book.limit.others_taken.loss
        sentence = (
            f"Only {left} is left, since these people have a limit of ε = "
            f"{in_full(most, is_left=True)}, and their other budgets have taken {in_full(others)}."
        )
    if not result.lasts:
        return Verdict(Status.MARGINAL, "Running out", f"{sentence} {_pace(result)}")
    return Verdict(Status.PASS, "Within budget", sentence)


def _excess(result: LedgerResult) -> str:
    book, rule = result.book, result.book.budget.rule
    charges = book.spent if book.is_exceeded else book.taken
    over = charges.on().beyond(rule.allowance)
    parts = [rule.written(over.loss)] if over.loss else []
    amount = listed(parts + ([f"δ = {in_full(over.delta)}"] if over.delta else []))
    groups = book.budget.terms.groups
    past = [quoted(each) for each in groups if not charges.on(each).is_within(rule.allowance)]
    whom = f" for {listed(past)}" if len(past) < len(groups) else ""
    if book.is_exceeded:
        return f"What was spent passes this budget by {amount}{whom}."
    return f"The plans would pass this budget by {amount}{whom}. Void one of them."


def _pace(result: LedgerResult) -> str:
    assert result.forecast
    assert result.forecast.runs_out_on
    what = "its δ" if result.forecast.is_delta_first else "it"
    day = calendar_day(result.forecast.runs_out_on)
    return f"At the present rate {what} runs out on {day}, before the period ends."


def _cautions(result: LedgerResult) -> list[str]:
    book, quote, cautions = result.book, result.quote, []
    if quote and book.is_overcommitted:
        cautions.append(_excess(result))
    if quote and quote.request.kind == "training" and book.budget.terms.unit == "person":
        cautions.append("This price assumes one record for each person, and Poisson sampling.")
    if quote and quote.request.kind == "training" and book.budget.terms.rule == "addition":
        cautions.append("A smaller δ means a larger ε, so other pages may price this run lower.")
    if quote and quote.request.group:
        cautions.append("Confine a spend only if it uses nobody outside that group.")
    if not book.limit and (others := [quoted(e.budget.terms.name) for e in result.overlapping]):
        cautions.append(
            f"These people are also under {listed(others[:3])} for some of these dates. To hold "
            "them all to one total, set a limit for these people, below."
        )
    if book.budget.terms.rule == "renyi":
        cautions.append(
            "Under a Rényi filter, percentages are not shares of ε, and once used the whole budget "
            "counts toward the lifetime total."
        )
    return cautions


def _highlights(result: LedgerResult) -> Iterator[Highlight]:
    """Not those that would only repeat what was spent."""
    book, terms, rule = result.book, result.book.budget.terms, result.book.budget.rule
    share, left = share_of_group(book), book.left()
    is_filter = isinstance(rule, RenyiFilter)
    how = f"of a budget of ε = {number(terms.epsilon)}" if is_filter else "added up"
    yield Highlight("Spent", rule.written(share.spent.loss), how)
    if share.planned.loss:
        yield Highlight("Planned", rule.written(share.planned.loss), "reserved, not yet spent")
    yield Highlight(
        "Unused" if book.closing else "Left",
        rule.written(left.loss, is_left=True),
        f"and δ = {in_full(left.delta, is_left=True)}{_for_whom(result)}",
    )
    yield from _tight(result)
    yield from _runs_out(result)
    if is_filter or book.limit or len(result.lifetime.counted) > 1:
        yield _lifetime(result)


def _lifetime(result: LedgerResult) -> Highlight:
    note = f"over {counted(len(result.lifetime.counted), 'budget')} for these people"
    if not result.lifetime.is_guaranteed:
        note += "; not guaranteed"
    if limit := result.book.limit:
        note += f"; their limit is {in_full(limit.most.loss, is_left=True)}"
    return Highlight("Lifetime total", f"ε = {in_full(result.lifetime.total.loss)}", note)


def _for_whom(result: LedgerResult) -> str:
    return " for the costliest group" if result.book.budget.terms.groups else ""


def _tight(result: LedgerResult) -> list[Highlight]:
    if not (tight := result.tight):
        why = "too much δ is spent, or there are too many queries"
        return [Highlight("Tight total", "None", why)]
    book = result.book
    if book.budget.terms.rule == "addition" and tight.epsilon >= book.spent.on().loss:
        return []
    label = "Tight total" if tight.is_tight else "Tight total, at most"
    note = "the spends' joint cost, only if all were fixed in advance"
    return [Highlight(label, f"ε = {up(tight.epsilon)}", note)]


def _runs_out(result: LedgerResult) -> list[Highlight]:
    outlook, label = result.forecast, "Runs out"
    if result.book.closing or result.has_ended:
        return []
    if not result.book.left().loss:
        return [Highlight(label, "Now", "nothing is left" + _for_whom(result))]
    if not outlook:
        return []
    day = outlook.runs_out_on
    when = short_day(day) if day else "Not in sight"
    days = counted(outlook.days_observed, "day").removeprefix("1 ")
    note = f"{'δ, ' if outlook.is_delta_first else ''}at the rate of the last {days}"
    if day and result.book.budget.terms.nearest_day(day) < day:
        return [Highlight(label, "Not in its period", f"it would last until {when}, {note}")]
    return [Highlight(label, when, note)]
