"""The ledger as rows, and back. A row that makes no sense raises a ValueError."""

from collections.abc import Sequence
from datetime import datetime
from fractions import Fraction
from functools import lru_cache
from typing import Any, get_args

from sqlalchemy import Row

from epsilon_desk.foundation.figures import decimal
from epsilon_desk.ledger.entries import Budget, Cost, Details, Entry, Kind, Stamp
from epsilon_desk.ledger.events import Asked, Event, EventKind
from epsilon_desk.ledger.limits import Limit
from epsilon_desk.ledger.rules import Addition, Charge, RenyiFilter
from epsilon_desk.ledger.seal import digest_of
from epsilon_desk.ledger.terms import name_key
from epsilon_desk.storage.documents import TERMS

_KINDS, _EVENT_KINDS = get_args(Kind), get_args(EventKind)


def budget_row(budget: Budget, number: int) -> dict[str, object]:
    rule = budget.rule
    return {
        "number": number,
        "name_key": name_key(budget.terms.name),
        "terms": TERMS.write(budget.terms),
        "allowed_loss": _text(rule.allowance.loss),
        "allowed_delta": _text(rule.allowance.delta),
        "renyi_order": str(rule.order) if isinstance(rule, RenyiFilter) else None,
        **_stamp_row(budget.stamp),
    }


@lru_cache(maxsize=1024)
def read_budget(row: Row[Any]) -> Budget:
    terms = TERMS.read(row.terms)
    allowed = Charge(_amount(row.allowed_loss), _amount(row.allowed_delta))
    is_filter = terms.rule == "renyi"
    rule = RenyiFilter(allowed, float(row.renyi_order)) if is_filter else Addition(allowed)
    return Budget(terms, rule, _read_stamp(row))


def entry_row(budget: Budget, entry: Entry) -> dict[str, object]:
    return {
        "budget_id": budget.stamp.id,
        "number": entry.number,
        "kind": entry.kind,
        "day": entry.day,
        "team": entry.team,
        "purpose": entry.purpose,
        "group_name": entry.group,
        **_cost_row(entry.cost),
        "closes": entry.closes,
        "is_over_budget": entry.is_over_budget,
        "is_release": entry.is_release,
        **_stamp_row(entry.stamp),
    }


def read_entry(row: Sequence[Any]) -> Entry:
    # By place: looking each up by name would be half the work of reading a long ledger.
    _, number, key, kind, day, team, purpose, group, *cost, closes, is_over, is_release = row[:17]
    if kind not in _KINDS or not (closes is None or 0 < closes < number):
        raise ValueError("It is of no known kind.")
    stamp = Stamp(row[17], key, datetime.fromisoformat(row[18]))
    own = None if kind == "void" else _read_cost(*cost)
    return Entry(number, kind, day, team, purpose, group, own, stamp, closes, is_over, is_release)


def event_row(budget: Budget, event: Event) -> dict[str, object]:
    asked = event.asked
    return {
        "budget_id": budget.stamp.id,
        "number": event.number,
        "kind": event.kind,
        "request": event.request,
        "entry": event.entry,
        "reason": event.reason,
        "day": asked and asked.details.day,
        "team": asked and asked.details.team,
        "purpose": asked and asked.details.purpose,
        "group_name": asked and asked.group,
        **_cost_row(asked.cost if asked else None),
        "plan": asked and asked.plan,
        **_stamp_row(event.stamp),
    }


def read_event(row: Row[Any]) -> Event:
    if row.kind not in _EVENT_KINDS:
        raise ValueError("It is of no known kind.")
    asked = None
    if row.mechanism is not None:
        amounts = row.epsilon, row.delta, row.charged_loss, row.charged_delta
        details = Details(purpose=row.purpose, team=row.team, day=row.day)
        cost = _read_cost(row.description, row.mechanism, *amounts)
        asked = Asked(cost, details, row.group_name, row.plan)
    return Event(row.number, row.kind, _read_stamp(row), row.request, row.entry, row.reason, asked)


def population_id(population: str) -> str:
    """Not its name, since an audit file shows the whole chain."""
    return digest_of(name_key(population))[:32]


def limit_row(limit: Limit) -> dict[str, object]:
    return {
        "population_id": population_id(limit.population),
        "number": limit.number,
        "population": limit.population,
        "unit": limit.unit,
        "epsilon": limit.most and _text(limit.most.loss),
        "delta": limit.most and _text(limit.most.delta),
        "reason": limit.reason,
        **_stamp_row(limit.stamp),
    }


def read_limit(row: Row[Any]) -> Limit:
    most = None if row.epsilon is None else Charge(_amount(row.epsilon), _amount(row.delta))
    return Limit(row.number, row.population, row.unit, most, row.reason, _read_stamp(row))


def _cost_row(cost: Cost | None) -> dict[str, object]:
    return {
        "description": cost and cost.description,
        "mechanism": cost and cost.mechanism_json,
        "epsilon": cost and _text(cost.epsilon),
        "delta": cost and _text(cost.delta),
        "charged_loss": cost and _text(cost.charge.loss),
        "charged_delta": cost and _text(cost.charge.delta),
    }


# A long ledger repeats a few costs.
@lru_cache(maxsize=4096)
def _read_cost(description: str, mechanism: str, *amounts: str) -> Cost:
    epsilon, delta, loss, charged_delta = map(_amount, amounts)
    return Cost(description, mechanism, epsilon, delta, Charge(loss, charged_delta))


def _stamp_row(stamp: Stamp) -> dict[str, str]:
    return {"id": stamp.id, "recorded_by": stamp.author, "recorded_at": stamp.at.isoformat()}


def _read_stamp(row: Row[Any]) -> Stamp:
    return Stamp(row.recorded_by, row.id, datetime.fromisoformat(row.recorded_at))


def _text(amount: Fraction) -> str:
    return f"{decimal(amount):f}"


# Most entries repeat theirs: a δ of 0, and an ε that is also the charge.
@lru_cache(maxsize=64)
def _amount(text: str) -> Fraction:
    whole, _, decimals = text.partition(".")
    if not (whole + decimals).isdecimal():
        raise ValueError("It is not an amount.")
    return Fraction(int(whole + decimals), 10 ** len(decimals))
