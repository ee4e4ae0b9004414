"""Saved scenarios, each under its own name."""

from dataclasses import dataclass

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.wording import quoted
from epsilon_desk.scenarios.scenario import Scenario

MOST_SAVED = 50


@dataclass(frozen=True)
class SavedScenarios:
    scenarios: tuple[Scenario, ...] = ()
    # The name of each that is stored but cannot be opened, and why not.
    unreadable: tuple[tuple[str, str], ...] = ()

    def find(self, name: str) -> Scenario | None:
        return next((each for each in self.scenarios if each.name == name), None)

    def saving(self, scenario: Scenario) -> "SavedScenarios":
        """Add a scenario, or replace the one of the same name."""
        if self.find(scenario.name):
            return self._replacing(scenario.name, scenario)
        if len(self.scenarios) >= MOST_SAVED:
            raise InputError(f"At most {MOST_SAVED} scenarios can be saved. Delete one first.")
        return SavedScenarios((*self.scenarios, scenario))

    def renaming(self, name: str, new_name: str) -> "SavedScenarios":
        if not (scenario := self.find(name)):
            raise InputError(f"{quoted(name)} is no longer among the saved scenarios.")
        renamed = scenario.edited({"name": new_name})
        if renamed.name != scenario.name and self.find(renamed.name):
            raise InputError(f"A saved scenario is already called {quoted(renamed.name)}.")
        return self._replacing(scenario.name, renamed)

    def deleting(self, name: str) -> "SavedScenarios":
        return SavedScenarios(tuple(each for each in self.scenarios if each.name != name))

    def adopting(self, other: "SavedScenarios") -> "SavedScenarios":
        """With the other's scenarios too, under new names where theirs are taken."""
        saved = self
        for scenario in other.scenarios:
            copy, number = scenario, 1
            while saved.find(copy.name) not in (None, copy):
                number += 1
                copy = scenario.edited({"name": f"{scenario.name[:70]} ({number})"})
            saved = saved.saving(copy)
        return saved

    def undoing(self, before: "SavedScenarios", after: "SavedScenarios") -> "SavedScenarios":
        """Reverse one change, and keep whatever has been saved under other names since."""
        added = [each for each in after.scenarios if each not in before.scenarios]
        removed = [each for each in before.scenarios if each not in after.scenarios]
        if any(self.find(each.name) != after.find(each.name) for each in (*added, *removed)):
            raise InputError("That scenario has been changed since, so this cannot be undone.")
        kept = [each for each in self.scenarios if each not in added]
        for scenario in removed:
            kept.insert(before.scenarios.index(scenario), scenario)
        return SavedScenarios(tuple(kept))

    def _replacing(self, name: str, scenario: Scenario) -> "SavedScenarios":
        return SavedScenarios(
            tuple(scenario if each.name == name else each for each in self.scenarios)
        )
