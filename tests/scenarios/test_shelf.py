import pytest

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk.scenarios.shelf import MOST_SAVED, Shelf

A, B = Scenario(name="A"), Scenario(name="B")
SHELF = Shelf((A, B))


def test_saving_under_a_name_again_replaces_it_in_place():
    changed = A.edited({"notes": "New"})
    assert SHELF.saving(changed).scenarios == (changed, B)


def test_renaming_never_overwrites_another():
    assert SHELF.renaming("A", " C ").scenarios == (Scenario(name="C"), B)
    with pytest.raises(InputError, match="already called “B”"):
        SHELF.renaming("A", "B")


def test_a_full_shelf_says_so():
    full = Shelf(tuple(Scenario(name=str(n)) for n in range(MOST_SAVED)))
    with pytest.raises(InputError, match="At most 50"):
        full.saving(A)


def test_the_current_scenario_can_be_compared_before_it_is_saved():
    assert list(SHELF.beside(A)) == ["A", "B"]
    assert list(SHELF.beside(A.edited({"notes": "New"}))) == ["A", "B", "A (not saved)"]


def test_an_undo_keeps_what_another_tab_has_saved_since():
    after, other = SHELF.deleting("A"), Scenario(name="C")
    assert after.saving(other).undoing(SHELF, after).scenarios == (A, B, other)
    with pytest.raises(InputError, match="changed since"):
        after.saving(A.edited({"notes": "New"})).undoing(SHELF, after)


def test_adopting_overwrites_nothing():
    adopted = SHELF.adopting(Shelf((A.edited({"notes": "New"}), B)))
    assert [each.name for each in adopted.scenarios] == ["A", "B", "A (2)"]
