"""Budgets and entries as rows, and back. A row that makes no sense raises a ValueError."""

from datetime import datetime
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any, get_args

from sqlalchemy import Row

from epsilon_desk.accounting import from_json, to_json
from epsilon_desk.foundation.figures import decimal
from epsilon_desk.ledger.entries import Budget, Cost, Entry, Kind, Stamp
from epsilon_desk.ledger.rules import Addition, Charge, RenyiFilter
from epsilon_desk.ledger.terms import name_key
from epsilon_desk.storage.documents import TERMS

_KINDS = get_args(Kind)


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
    cost = entry.cost
    return {
        "budget_id": budget.stamp.id,
        "number": entry.number,
        "kind": entry.kind,
        "day": entry.day,
        "team": entry.team,
        "purpose": entry.purpose,
        "group_name": entry.group,
        "description": cost and cost.description,
        "mechanism": cost and to_json(cost.mechanism),
        "epsilon": cost and _text(cost.epsilon),
        "delta": cost and _text(cost.delta),
        "charged_loss": cost and _text(cost.charge.loss),
        "charged_delta": cost and _text(cost.charge.delta),
        "closes": entry.closes,
        "is_over_budget": entry.is_over_budget,
        "is_release": entry.is_release,
        **_stamp_row(entry.stamp),
    }


def read_entry(row: Row[Any]) -> Entry:
    if row.kind not in _KINDS or not (row.closes is None or 0 < row.closes < row.number):
        raise ValueError("It is of no known kind.")
    amounts = row.epsilon, row.delta, row.charged_loss, row.charged_delta
    cost = None if row.kind == "void" else _read_cost(row.description, row.mechanism, *amounts)
    return Entry(
        row.number,
        row.kind,
        row.day,
        row.team,
        row.purpose,
        row.group_name,
        cost,
        _read_stamp(row),
        row.closes,
        row.is_over_budget,
        row.is_release,
    )


# A long ledger repeats a few costs.
@lru_cache(maxsize=4096)
def _read_cost(description: str, mechanism: str, *amounts: str) -> Cost:
    epsilon, delta, *charge = map(_amount, amounts)
    return Cost(description, from_json(mechanism), epsilon, delta, Charge(*charge))


def _stamp_row(stamp: Stamp) -> dict[str, str]:
    return {"id": stamp.id, "recorded_by": stamp.author, "recorded_at": stamp.at.isoformat()}


def _read_stamp(row: Row[Any]) -> Stamp:
    return Stamp(row.recorded_by, row.id, datetime.fromisoformat(row.recorded_at))


def _text(amount: Fraction) -> str:
    return f"{decimal(amount):f}"


# Most entries repeat theirs: a δ of 0, and an ε that is also the charge.
@lru_cache(maxsize=64)
def _amount(text: str) -> Fraction:
    if not text.replace(".", "", 1).isdecimal():
        raise ValueError("It is not an amount.")
    return Fraction(Decimal(text))
