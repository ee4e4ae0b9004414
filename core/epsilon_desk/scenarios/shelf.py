"""Saved scenarios, each under its own name."""

from dataclasses import dataclass

from epsilon_desk.errors import InputError
from epsilon_desk.phrasing import quoted
from epsilon_desk.scenarios.scenario import Scenario

MOST_SAVED = 50


@dataclass(frozen=True)
class Shelf:
    scenarios: tuple[Scenario, ...] = ()

    def find(self, name: str) -> Scenario | None:
        return next((each for each in self.scenarios if each.name == name), None)

    def saving(self, scenario: Scenario) -> "Shelf":
        """Add a scenario, or replace the one of the same name."""
        if self.find(scenario.name):
            return self._replacing(scenario.name, scenario)
        if len(self.scenarios) >= MOST_SAVED:
            raise InputError(f"At most {MOST_SAVED} scenarios can be saved. Delete one first.")
        return Shelf((*self.scenarios, scenario))

    def renaming(self, scenario: Scenario, new_name: str) -> "Shelf":
        renamed = scenario.edited({"name": new_name})
        if renamed.name != scenario.name and self.find(renamed.name):
            raise InputError(f"A saved scenario is already called {quoted(renamed.name)}.")
        return self._replacing(scenario.name, renamed)

    def deleting(self, name: str) -> "Shelf":
        return Shelf(tuple(each for each in self.scenarios if each.name != name))

    def beside(self, current: Scenario) -> dict[str, Scenario]:
        """What can be compared, by heading: those saved, and `current` if it is not."""
        headed = {each.name: each for each in self.scenarios}
        if current in self.scenarios:
            return headed
        heading = f"{current.name} (not saved)"
        while heading in headed:
            heading += "*"
        return {**headed, heading: current}

    def _replacing(self, name: str, scenario: Scenario) -> "Shelf":
        return Shelf(tuple(scenario if each.name == name else each for each in self.scenarios))
