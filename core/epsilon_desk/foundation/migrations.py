"""Bringing stored JSON up to today's format, one version at a time."""

from collections.abc import Callable
from typing import Any

Values = dict[str, Any]


class Migrations:
    """The first step turns version 1 into version 2. A step is frozen once it is released.

    It spells out what it adds, so that what was stored never depends on today's defaults.
    """

    def __init__(self, *steps: Callable[[Values], Values]) -> None:
        self.steps = steps

    @property
    def version(self) -> int:
        return len(self.steps) + 1

    def migrated(self, values: Values, version: int) -> Values:
        for step in self.steps[version - 1 :]:
            values = step(values)
        return values
