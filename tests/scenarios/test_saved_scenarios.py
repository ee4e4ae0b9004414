import pytest

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.scenarios.saved_scenarios import MOST_SAVED, SavedScenarios
from epsilon_desk.scenarios.scenario import Scenario

A, B = Scenario(name="A"), Scenario(name="B")
SAVED = SavedScenarios((A, B))


def test_saving_under_a_name_again_replaces_it_in_place():
    changed = A.edited({"notes": "New"})
    assert SAVED.saving(changed).scenarios == (changed, B)


def test_renaming_never_overwrites_another():
    assert SAVED.renaming("A", " C ").scenarios == (Scenario(name="C"), B)
    with pytest.raises(InputError, match="already called “B”"):
        SAVED.renaming("A", "B")


def test_the_limit_on_saves_is_stated():
    full = SavedScenarios(tuple(Scenario(name=str(n)) for n in range(MOST_SAVED)))
    with pytest.raises(InputError, match="At most 50"):
        full.saving(A)


def test_an_undo_keeps_what_another_tab_has_saved_since():
    after, other = SAVED.deleting("A"), Scenario(name="C")
    assert after.saving(other).undoing(SAVED, after).scenarios == (A, B, other)
    with pytest.raises(InputError, match="changed since"):
        after.saving(A.edited({"notes": "New"})).undoing(SAVED, after)


def test_adopting_overwrites_nothing():
    adopted = SAVED.adopting(SavedScenarios((A.edited({"notes": "New"}), B)))
    assert [each.name for each in adopted.scenarios] == ["A", "B", "A (2)"]
