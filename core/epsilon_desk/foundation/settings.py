"""Inputs as a reader sees them: under their labels, in words, and each with its basis.

One that is still at its default says so, since nobody may have chosen it.
"""

from collections.abc import Iterator
from datetime import date

from epsilon_desk.foundation.fields import Choice, Choices, Field, Number, Rows, Switch, Text
from epsilon_desk.foundation.figures import Basis
from epsilon_desk.foundation.findings import Highlight
from epsilon_desk.foundation.inputs import Inputs
from epsilon_desk.foundation.wording import amount, calendar_day, counted, number, sentence_case

_DEFAULT = "default"


def setting(inputs: Inputs, name: str, label: str = "") -> Highlight:
    field = inputs.fields()[name]
    words = _in_words(field, getattr(inputs, name), inputs.unit_of(name))
    is_default = getattr(inputs, name) == type(inputs).model_fields[name].default
    return Highlight(label or field.label, words, _DEFAULT * is_default, field.basis)


def settings(inputs: Inputs, *only: str) -> Iterator[Highlight]:
    """Every one that has an effect. One left empty is listed only if that means something."""
    for name, field in inputs.fields().items():
        value = getattr(inputs, name)
        if name in inputs.idle_fields or (only and name not in only):
            continue
        if isinstance(field, Rows):
            usual = type(inputs).model_fields[name].default
            yield from (_row(field, row, _DEFAULT if row in usual else "") for row in value)
        elif value not in (None, "") or (isinstance(field, Number) and field.when_empty):
            yield setting(inputs, name)


def _in_words(field: Field, value: object, unit: str) -> str:
    match field, value:
        case Number(), None:
            return sentence_case(field.when_empty or "not set")
        case Number(), int() | float():
            return _with_unit(field, value, unit)
        case Choices(), tuple():
            return "; ".join(field.options[each] for each in value) or "None"
        case Choice(), str():
            return field.options[value]
        case Switch(), _:
            return "Yes" if value else "No"
        case _, date():
            return calendar_day(value)
    return str(value)


def _with_unit(field: Number, value: float, unit: str) -> str:
    if field.unit in ("days", "points"):
        return counted(value, field.unit.removesuffix("s"))
    is_in_the_label = (field.whole and unit != "%") or unit == field.label.lower()
    return amount(number(value), "" if is_in_the_label else unit)


def _row(table: Rows, row: Inputs, note: str) -> Highlight:
    """A value that is 0 or off, as it usually is, goes without saying."""
    usual = type(row).model_fields
    shown = [
        setting(row, name)
        for name, field in row.fields().items()
        if name != table.key
        and not isinstance(field, Text)
        and (getattr(row, name) or getattr(row, name) != usual[name].default)
    ]
    return Highlight(
        f"{sentence_case(table.noun)} “{setting(row, table.key).value}”",
        "; ".join(f"{each.label}: {each.value}" for each in shown),
        note,
        Basis.ASSUMED if any(each.basis is Basis.ASSUMED for each in shown) else Basis.INPUT,
    )
