"""A budget's total over time: spent so far, then the plans, and the present rate on top of them."""

from collections.abc import Sequence
from datetime import date, timedelta
from fractions import Fraction

from epsilon_desk.foundation.plot import (
    BLUE,
    DAY,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PURPLE,
    RED,
    Axis,
    Plot,
    on_calendar,
)
from epsilon_desk.foundation.wording import calendar_day, number
from epsilon_desk.ledger.history import history
from epsilon_desk.ledger.model import LedgerResult

Totals = Sequence[tuple[date, Fraction]]
_MOST_TIPS = 40
_SHORTEST_SPAN, _YEAR = timedelta(days=30), timedelta(days=365)


def ledger_plot(result: LedgerResult) -> Plot:
    book, terms, rule = result.book, result.book.budget.terms, result.book.budget.rule
    past = history(book, result.today)
    spent = [(day, rule.in_units(total.loss)) for day, total in past.spent]
    planned = [(day, rule.in_units(total.loss)) for day, total in past.planned]
    budget, so_far = rule.in_units(rule.allowance.loss), rule.in_units(book.spent.on().loss)
    first, last = _span(result, [day for day, _ in (*spent, *planned)])
    now = min(max([result.today, first, *(day for day, _ in spent[-1:])]), last)
    top = max(budget, so_far, *(total for _, total in planned)) * Fraction(23, 20)
    left, right = on_calendar(first), on_calendar(last)
    plot = Plot(
        Axis("Date", is_calendar=True),
        (left, right),
        Axis("Total privacy loss ε" if terms.rule == "addition" else "Share of the budget (%)"),
        (0, top),
        "The total rises in steps toward the budget: first what was spent, then what is planned.",
        height=300,
    )
    plot.area((left, right), (budget, top), RED, opacity=0.07)
    plot.line([(left, budget), (right, budget)], INK, width=1, dashed=True)
    plot.label((left, budget), f"Budget ε = {number(terms.epsilon)}", dy=-9)
    if now == result.today:
        plot.line([(on_calendar(now), 0), (on_calendar(now), budget)], GREY, width=1)
        plot.label((on_calendar(now), 0), "Today", plot.inward(on_calendar(now)), dy=-9)

    plot.line(_steps((first, Fraction(0)), spent, now), BLUE, width=3)
    for day, total in past.spent[:: -max(1, len(spent) // _MOST_TIPS)]:
        tip = f"{rule.written(total.loss)} spent by {calendar_day(day)}"
        plot.dot((on_calendar(day), rule.in_units(total.loss)), BLUE, tip, size=30)
    if spent:
        plot.label((on_calendar(now), so_far), "Spent", "right", dy=-11, strong=True)
    if planned:
        plot.line(_steps((now, so_far), planned, last), PURPLE, width=2, dashed=True)
        plot.label((right, planned[-1][1]), "With plans", "right", dy=12)
    _draw_forecast(plot, result, (first, now, last))
    _draw_request(plot, result, now, top)
    return plot


def _span(result: LedgerResult, days: list[date]) -> tuple[date, date]:
    terms, today = result.book.budget.terms, result.today
    first = terms.starts_on or min(terms.nearest_day(today) - _SHORTEST_SPAN / 3, *days, today)
    if terms.ends_on:
        return first, max([terms.ends_on + timedelta(days=1), *days])
    end = (result.forecast and result.forecast.runs_out_on) or today + _YEAR
    last = max(min(end, today + 2 * _YEAR), first + _SHORTEST_SPAN, *days)
    return first, last + (last - first) / 8


def _steps(start: tuple[date, Fraction], totals: Totals, end: date) -> list[tuple[int, Fraction]]:
    points = [(on_calendar(start[0]), start[1])]
    for day, total in totals:
        x = max(on_calendar(day), points[-1][0])
        points += [(x, points[-1][1]), (x, total)]
    return [*points, (on_calendar(end), points[-1][1])]


def _draw_forecast(plot: Plot, result: LedgerResult, span: tuple[date, date, date]) -> None:
    """From what is spent and planned, straight to the day on which nothing is left."""
    outlook, rule = result.forecast, result.book.budget.rule
    if not outlook or not outlook.days_left or result.has_ended:
        return
    first, now, last = span
    days = min(outlook.days_left, Fraction((last - now).days))
    start = rule.in_units(result.book.taken.on().loss)
    budget = rule.in_units(rule.allowance.loss)
    rate = rule.in_units(outlook.a_day.loss)
    rise = rate * days if outlook.is_delta_first else (budget - start) * days / outlook.days_left
    end = (on_calendar(now) + days * DAY, min(budget, start + rise))
    plot.line([(on_calendar(now), start), end], ORANGE, width=2, dashed=True)
    words = "Plans and the present rate" if result.book.days("planned") else "At the present rate"
    if outlook.runs_out_on and days == outlook.days_left:
        words = f"{'δ runs' if outlook.is_delta_first else 'Runs'} out "
        words += calendar_day(outlook.runs_out_on)
    plot.dot(end, ORANGE, words)
    if days > (last - first).days / 5:  # Any nearer, and it would cover today's labels.
        plot.label(end, words, "right" if plot.inward(end[0]) == "right" else "center", dy=-12)


def _draw_request(plot: Plot, result: LedgerResult, now: date, top: Fraction) -> None:
    if not (quote := result.quote):
        return
    rule, x = result.book.budget.rule, on_calendar(now)
    before = rule.in_units(result.book.taken.on(quote.request.group).loss)
    after = min(before + rule.in_units(quote.fit.requested.loss), top * Fraction(49, 50))
    color = GREEN if quote.fit.fits else RED
    plot.line([(x, before), (x, after)], color, width=5)
    plot.dot((x, after), color, f"This spend: {rule.written(quote.fit.requested.loss)}", size=110)
    plot.label((x, after), "With this spend", plot.inward(x), dy=-2, strong=True)
