import pytest

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.scenarios.examples import EXAMPLES
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk.storage import schema
from epsilon_desk.storage.saved_scenarios import ScenarioStore


def save(store, scenario):
    store.change(lambda now: now.saving(scenario))


def test_two_tabs_lose_none_of_each_others_and_another_owner_sees_none(ledger, connect, address):
    first, second = (ScenarioStore(each.database, "ann") for each in (ledger, connect(address)))
    for tab, scenario in zip((first, second, first), EXAMPLES, strict=False):
        save(tab, scenario)
    other = ScenarioStore(ledger.database, "bob")
    save(other, EXAMPLES[0])
    other.change(lambda now: now.deleting(EXAMPLES[0].name))
    assert other.read().scenarios == ()
    assert second.read().scenarios == tuple(EXAMPLES[:3])


def test_one_from_a_newer_release_is_kept_and_hides_no_other(ledger):
    document = '{"format": "epsilon-desk-scenario", "version": 99}'
    with ledger.database.writing() as connection:
        row = {"owner": "", "name": "Later", "position": 0, "document": document}
        connection.execute(schema.scenarios.insert(), row)
    store = ScenarioStore(ledger.database, "")
    save(store, Scenario())
    with pytest.raises(InputError, match="cannot be opened is called “Later”"):
        save(store, Scenario(name="Later"))
    ((name, cause),) = store.read().unreadable
    assert (name, store.read().scenarios) == ("Later", (Scenario(),))
    assert "newer Epsilon Desk" in cause
