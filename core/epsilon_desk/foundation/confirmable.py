"""Inputs that open on a worked example, and know which of their values still are the example's."""

from collections.abc import Collection
from typing import Self

from pydantic import field_validator

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.fields import Rows
from epsilon_desk.foundation.figures import Basis
from epsilon_desk.foundation.inputs import Inputs


class Confirmable(Inputs):
    """A value becomes the officer's when it is given, edited or confirmed."""

    unconfirmed: tuple[str, ...] = ()

    def model_post_init(self, _: object, /) -> None:
        if "unconfirmed" not in self.model_fields_set:
            left_out = (name for name in self.fields() if name not in self.model_fields_set)
            self.__dict__["unconfirmed"] = tuple(left_out)

    @field_validator("unconfirmed", mode="before")
    @classmethod
    def _names_in_order(cls, names: object) -> tuple[str, ...]:
        known = list(cls.fields())
        if not isinstance(names, list | tuple) or any(name not in known for name in names):
            raise InputError("The unconfirmed values must be a list of this group's settings.")
        return tuple(name for name in known if name in names)

    def is_example(self, name: str) -> bool:
        return name in self.unconfirmed

    def basis_of(self, name: str) -> Basis:
        return super().basis_of(name) if self.is_example(name) else Basis.INPUT

    @property
    def is_untouched(self) -> bool:
        return len(self.unconfirmed) == len(self.fields())

    @property
    def is_confirmed(self) -> bool:
        return not any(map(self.is_example, self.used_fields))

    @property
    def made_up_rows(self) -> str:
        """What to call any that it still holds. They are dropped, and never confirmed."""
        return ""

    @property
    def is_all_made_up(self) -> bool:
        """Whether her first entry would drop the whole example, and leave nothing to explore."""
        return False

    def without_made_up_rows(self) -> Self:
        return self

    def following(self, before: Self) -> Self:
        """With whatever else has to change, now that the officer has edited `before` into this."""
        return self

    def confirming(self, names: Collection[str]) -> Self:
        """Confirming a table confirms the values in its rows."""
        rows = {
            name: tuple(row.confirming(row.used_fields) for row in self._rows(name))
            for name in names
            if self._rows(name)
        }
        left = tuple(name for name in self.unconfirmed if name not in names)
        return self.model_copy(update={"unconfirmed": left, **rows})

    def as_example(self) -> Self:
        return self.model_copy(update={"unconfirmed": tuple(self.fields())})

    def _rows(self, name: str) -> list["Confirmable"]:
        rows = getattr(self, name) if isinstance(self.fields()[name], Rows) else ()
        return [row for row in rows if isinstance(row, Confirmable)]
