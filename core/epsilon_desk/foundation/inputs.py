"""The base of everything a user sets: frozen, checked, and changed only by making a copy."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, Self, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.fields import Field, Number, Rows, Written
from epsilon_desk.foundation.figures import Basis, Figure
from epsilon_desk.foundation.wording import number, quoted

_Part = TypeVar("_Part", bound="Inputs")
_STRUCTURE_PROBLEMS = {
    "missing": "A value is missing.",
    "extra_forbidden": "There is a setting that Epsilon Desk does not know.",
}


class Inputs(BaseModel):
    """A path such as "groups.0.people" names a value at any depth."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    @classmethod
    def checked(cls, values: object) -> Self:
        """Build from plain values, or raise an InputError for the first that is wrong."""
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            problem = error.errors()[0]
            message = problem.get("ctx", {}).get("error") or _STRUCTURE_PROBLEMS.get(
                problem["type"], "A group of settings was expected."
            )
            raise InputError(str(message), ".".join(map(str, problem["loc"]))) from None

    @classmethod
    def from_typed(cls, typed: Mapping[str, Any]) -> Self:
        """As `checked`, with numbers as a person has typed them into a form or a command."""
        values = dict(typed)
        for name, field in cls.fields().items():
            if isinstance(field, Number) and name in typed:
                try:
                    values[name] = field.read(typed[name])
                except InputError as error:
                    raise InputError(f"{field.label}: {error}", name) from None
        return cls.checked(values)

    @classmethod
    @cache
    def fields(cls) -> Mapping[str, Field]:
        """The description of each field that has one."""
        return {
            name: note
            for name, info in cls.model_fields.items()
            for note in info.metadata
            if isinstance(note, Field)
        }

    @property
    def idle_fields(self) -> Collection[str]:
        """Those that the other values leave without any effect."""
        return ()

    @property
    def used_fields(self) -> list[str]:
        """Those that have an effect. One left empty counts only if that means something."""
        idle = self.idle_fields
        return [
            name
            for name, field in self.fields().items()
            if name not in idle
            and (
                getattr(self, name) not in (None, "", ())
                or (isinstance(field, Number) and field.when_empty)
            )
        ]

    def is_example(self, name: str) -> bool:
        """Whether nobody has chosen this value."""
        return False

    def basis_of(self, name: str) -> Basis:
        return self.fields()[name].basis

    def unit_of(self, name: str) -> str:
        """A field's own, unless the user chooses it."""
        return self.fields()[name].unit

    def value_at(self, path: str) -> Any:  # noqa: ANN401 - the path decides the type
        value: Any = self
        for step in filter(None, path.split(".")):
            value = value[int(step)] if step.isdigit() else getattr(value, step)
        return value

    def field_at(self, path: str) -> Field:
        parent, _, name = path.rpartition(".")
        owner: Inputs = self.value_at(parent)
        return owner.fields()[name]

    def unit_at(self, path: str) -> str:
        parent, _, name = path.rpartition(".")
        owner: Inputs = self.value_at(parent)
        return owner.unit_of(name)

    def edited(self, changes: Mapping[str, object]) -> Self:
        """A checked copy with a new value at each path. No such value is the example's."""
        values = self.model_dump(mode="json")
        for path, value in changes.items():
            _put(values, [int(step) if step.isdigit() else step for step in path.split(".")], value)
        return self.checked(values)

    def part(self, kind: type[_Part]) -> _Part:
        """The field of this type."""
        (found,) = (value for value in vars(self).values() if type(value) is kind)
        return found

    def with_part(self, part: "Inputs") -> Self:
        """A copy in which `part` replaces the field of its type, if there is one."""
        names = (name for name, value in vars(self).items() if type(value) is type(part))
        return self.model_copy(update=dict.fromkeys(names, part))

    def defaulted_paths(self) -> Iterator[str]:
        """The paths whose values were not given when this was built."""
        for name, value in self:
            if name not in self.model_fields_set:
                yield name
            elif isinstance(value, Inputs):
                yield from (f"{name}.{path}" for path in value.defaulted_paths())
            elif isinstance(self.fields().get(name), Rows):
                for index, row in enumerate(value):
                    yield from (f"{name}.{index}.{path}" for path in row.defaulted_paths())

    def figures(self) -> Iterator[Figure]:
        """Every value as a line of a report.

        Items are named after fields, not labels, so rewording a label changes no report.
        """
        for name, field in self.fields().items():
            value = getattr(self, name)
            if isinstance(field, Rows):
                for row in value:
                    yield from _row_figures(field, row, is_example=self.is_example(name))
                continue
            if isinstance(value, bool):
                value = "yes" if value else "no"
            elif isinstance(value, tuple):
                value = ", ".join(value)
            elif isinstance(field, Written) and value:
                value = float(value)
            item, unit = name.replace("_", " "), self.unit_of(name)
            yield Figure(item, value, unit, self.basis_of(name), self.is_example(name))

    @model_validator(mode="after")
    def _rows_differ(self) -> Self:
        for name, field in self.fields().items():
            if isinstance(field, Rows):
                keys = [row_key(field, row) for row in getattr(self, name)]
                if repeated := [key for key in keys if keys.count(key) > 1]:
                    raise InputError(
                        f"Two {field.noun}s have the {field.key} {quoted(repeated[0])}. "
                        "Each needs its own."
                    )
        return self


def _put(owner: Any, steps: list[int | str], value: object) -> None:  # noqa: ANN401 - JSON
    step, *rest = steps
    if "unconfirmed" in owner:
        owner["unconfirmed"] = [name for name in owner["unconfirmed"] if name != step]
    if rest:
        _put(owner[step], rest, value)
    else:
        owner[step] = value


def row_key(table: Rows, row: Inputs) -> str:
    key = getattr(row, table.key)
    return key if isinstance(key, str) else number(key)


def _row_figures(table: Rows, row: Inputs, *, is_example: bool) -> Iterator[Figure]:
    for figure in row.figures():
        if figure.item != "name":
            item = f"{table.noun} {row_key(table, row)}: {figure.item}"
            yield replace(figure, item=item, is_example=is_example or figure.is_example)
