"""Inputs as a reader sees them: under their labels, in words, and each with its basis."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from datetime import date

from epsilon_desk.foundation.fields import Choice, Choices, Field, Number, Rows, Switch, Text
from epsilon_desk.foundation.figures import Basis
from epsilon_desk.foundation.findings import Highlight
from epsilon_desk.foundation.inputs import Inputs, row_key
from epsilon_desk.foundation.wording import amount, calendar_day, counted, number, sentence_case

_EXAMPLE = "example"


def title_of(field: Field, unit: str | None = None) -> str:
    unit = field.unit if unit is None else unit
    said_already = unit.split("/")[0].lower() in field.label.lower().split()
    return field.label if said_already or not unit else f"{field.label} ({unit})"


def setting(inputs: Inputs, name: str, label: str = "") -> Highlight:
    field = inputs.fields()[name]
    words = _in_words(field, getattr(inputs, name), inputs.unit_of(name))
    return _marked(label or field.label, words, is_example=inputs.is_example(name))


def settings(inputs: Inputs, *only: str, but: Collection[str] = ()) -> Iterator[Highlight]:
    """Every one that has an effect, `but` those at some paths."""
    for name in inputs.used_fields:
        if (only and name not in only) or name in but:
            continue
        if isinstance(field := inputs.fields()[name], Rows):
            for index, row in enumerate(getattr(inputs, name)):
                names = [each for each in row.fields() if f"{name}.{index}.{each}" not in but]
                yield _row(field, row, names, is_example=inputs.is_example(name))
        else:
            yield setting(inputs, name)


def examples(inputs: Inputs, names: Iterable[str]) -> Iterator[Highlight]:
    """Those of the named values that are still the example's, and those in their rows."""
    for name in names:
        if inputs.is_example(name):
            yield setting(inputs, name)
        if isinstance(table := inputs.fields()[name], Rows):
            for row in getattr(inputs, name):
                for each in examples(row, row.used_fields):
                    yield replace(each, label=f"{each.label} by {row_key(table, row)}")


def _marked(label: str, words: str, *, is_example: bool) -> Highlight:
    if is_example:
        return Highlight(label, words, _EXAMPLE, Basis.ASSUMED)
    return Highlight(label, words, basis=Basis.INPUT)


def _in_words(field: Field, value: object, unit: str) -> str:
    match field, value:
        case Number(), None:
            return sentence_case(field.when_empty or "not set")
        case Number(), int() | float():
            return _with_unit(field, value, unit)
        case Rows(), tuple():
            return ", ".join(row_key(field, row) for row in value)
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


def _row(table: Rows, row: Inputs, names: Iterable[str], *, is_example: bool) -> Highlight:
    """A value that is 0 or off, as it usually is, goes without saying."""
    usual = type(row).model_fields
    shown = [
        setting(row, name)
        for name in names
        if name != table.key
        and not isinstance(row.fields()[name], Text)
        and (getattr(row, name) or getattr(row, name) != usual[name].default)
    ]
    return _marked(
        f"{sentence_case(table.noun)} “{setting(row, table.key).value}”",
        "; ".join(map(str, shown)),
        is_example=is_example or any(examples(row, row.used_fields)),
    )
