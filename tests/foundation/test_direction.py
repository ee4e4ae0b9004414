import pytest
from hypothesis import given
from hypothesis import strategies as st

from epsilon_desk.foundation.direction import contained

MARK = "\N{LEFT-TO-RIGHT MARK}"


@pytest.mark.parametrize("control", "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\u200f")
def test_no_control_of_direction_is_shown(control):
    assert contained(f"Acme{control}: ε = 2.4") == "Acme: ε = 2.4"


@pytest.mark.parametrize(
    "name", ['שלום בע"מ', "صيدلية 24 ساعة", "می" + "\u200c" + "روم", "תל-אביב, יפו"]
)
def test_a_right_to_left_name_stays_whole_and_lets_go_of_what_follows(name):
    assert contained(f"{name}: 2.4, {name} 7") == f"{name}{MARK}: 2.4, {name}{MARK} 7"


@given(st.text("aש ب1,\u202e\u200e"))
def test_twice_is_the_same_as_once(text):
    assert contained(contained(text)) == contained(text)
