from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from epsilon_desk.foundation.figures import exact, round_down, round_up


@pytest.mark.parametrize(
    ("value", "down", "up"),
    [
        (2.90689, 2.906, 2.907),
        (0.3, 0.3, 0.3),
        (74893.3, 74893, 74894),
        (Fraction(1, 3), 0.3333, 0.3334),
        (9.99999, 9.999, 10),
        (0, 0, 0),
    ],
)
def test_rounding(value, down, up):
    assert (round_down(value), round_up(value)) == (down, up)


@given(st.floats(1e-30, 1e30))
def test_rounding_brackets_the_value_closely(value):
    assert value * 0.999 <= round_down(value) <= value <= round_up(value) <= value * 1.001


def test_typed_decimals_are_exact():
    assert 3 * exact(0.1) == exact(0.3)
