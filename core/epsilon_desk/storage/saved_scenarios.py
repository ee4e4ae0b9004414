"""Each owner's saved scenarios. They are stored as scenario files, which carry their version."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from sqlalchemy import Connection

from epsilon_desk.foundation.errors import FormatError, InputError
from epsilon_desk.foundation.wording import quoted
from epsilon_desk.scenarios import files
from epsilon_desk.scenarios.saved_scenarios import SavedScenarios
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk.storage import versions
from epsilon_desk.storage.database import Database
from epsilon_desk.storage.schema import scenarios


@dataclass(frozen=True)
class ScenarioStore:
    database: Database
    owner: str

    def read(self) -> SavedScenarios:
        with self.database.reading() as connection:
            return self._read(connection)

    def change(
        self, edit: Callable[[SavedScenarios], SavedScenarios]
    ) -> tuple[SavedScenarios, SavedScenarios]:
        """Edit them as they are now, whatever other tabs have done. Returns before and after."""
        with self.database.writing() as connection:
            before = self._read(connection)
            after = edit(before)
            for name, _ in before.unreadable:
                if after.find(name):
                    raise InputError(f"A scenario that cannot be opened is called {quoted(name)}.")
            mine = scenarios.c.owner == self.owner
            readable = [each.name for each in before.scenarios]
            connection.execute(scenarios.delete().where(mine, scenarios.c.name.in_(readable)))
            for position, scenario in enumerate(after.scenarios):
                document = files.to_file(scenario).decode()
                row = {"name": scenario.name, "position": position, "document": document}
                versions.insert(connection, scenarios, [row | {"owner": self.owner}])
        return before, after

    def _read(self, connection: Connection) -> SavedScenarios:
        """One that cannot be opened stays in the database, and does not hide the others."""
        query = versions.select(connection, scenarios).where(scenarios.c.owner == self.owner)
        opened, unreadable = [], []
        for row in connection.execute(query.order_by(scenarios.c.position)):
            try:
                opened.append(_opened(str(row.document)))
            except FormatError as error:
                unreadable.append((row.name, str(error)))
        return SavedScenarios(tuple(opened), tuple(unreadable))


@lru_cache(maxsize=256)
def _opened(document: str) -> Scenario:
    return files.from_file(document.encode())
