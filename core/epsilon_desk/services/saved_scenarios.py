"""A person's own saved scenarios, which a reader may keep too."""

from collections.abc import Callable

from epsilon_desk.scenarios.saved_scenarios import SavedScenarios
from epsilon_desk.services.actor import Actor
from epsilon_desk.storage.database import Database
from epsilon_desk.storage.saved_scenarios import ScenarioStore


def read_saved(database: Database, actor: Actor) -> SavedScenarios:
    return ScenarioStore(database, actor.account).read()


def change_saved(
    database: Database, actor: Actor, edit: Callable[[SavedScenarios], SavedScenarios]
) -> tuple[SavedScenarios, SavedScenarios]:
    """Returns them as they were before, and after."""
    return ScenarioStore(database, actor.account).change(edit)
