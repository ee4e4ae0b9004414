from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.wording import amount, down, duration, number, read_number, up


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("1,200", 1200),
        (" 1 200 ", 1200),
        ("0,5", 0.5),
        ("0,001", 0.001),
        ("1e-5", 1e-5),
        ("−3", -3),
        ("1,234,567.5", 1234567.5),
    ],
)
def test_numbers_are_read_as_people_type_them(typed, value):
    assert read_number(typed) == value


@pytest.mark.parametrize("typed", ["ten", "nan", "inf", "1e999", "1,2,3", "1.234,5", "1_000", "."])
def test_other_text_is_refused_by_name(typed):
    with pytest.raises(InputError, match=f"“{typed}” is not a number"):
        read_number(typed)


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_a_number_reads_back_as_written(value):
    assert read_number(number(value)) == value


@pytest.mark.parametrize(
    ("days", "words"),
    [
        (0.1, "2.4 hours"),
        (2.4605, "2.46 days"),
        (1, "1 day"),
        (Fraction(1, 48), "30 minutes"),
        (364.99, "364 days"),
        (1095, "3 years"),
    ],
)
def test_durations(days, words):
    assert duration(days) == words


@pytest.mark.parametrize(
    ("digits", "unit", "words"),
    [("599.2", "$", "$599.20"), ("-5", "€", "-€5"), ("5", "%", "5%"), ("2", "kg", "2 kg")],
)
def test_amounts(digits, unit, words):
    assert amount(digits, unit) == words


def test_rounding_never_seems_to_cross_a_threshold_that_is_met():
    assert (up(2.90689, 2.9069), up(2.90691, 2.9069)) == ("2.9069", "2.907")
    assert (down(717.777, 717.75), down(717.74, 717.75)) == ("717.75", "717.7")
