import pytest

from epsilon_desk.checks.claims.inputs import ClaimInputs
from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.fields import Exact, Number
from epsilon_desk.scenarios.scenario import Scenario


def read(path, typed):
    return Scenario().field_at(path).read(typed)


@pytest.mark.parametrize(
    ("path", "typed", "value"),
    [
        ("scaling.upper_bound", "€150,000", 150_000),
        ("scaling.upper_bound", "150.0000", 150),
        ("frontier.required_accuracy", "85 %", 85),
        ("defenses.latency_limit", " ", None),
        ("guarantee.epsilon", "2.907", 2.907),
        ("training.noise_multiplier", "2.027", 2.027),
        ("training.records", "2,027", 2027),
    ],
)
def test_typed_numbers(path, typed, value):
    assert read(path, typed) == value


def test_a_dot_that_could_separate_thousands_is_not_guessed_at():
    with pytest.raises(InputError, match="could mean 150,000 or 150"):
        read("scaling.upper_bound", "150.000")


def test_a_decimal_comma_never_makes_the_noise_a_thousand_times_larger():
    with pytest.raises(InputError, match=r"could mean 2,027 or 2\.027\. Type 2027 for"):
        read("training.noise_multiplier", "2,027")


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("2.0", "2.0"), (" 2,50 ", "2.50"), ("1e1", "10"), (".5", "0.5"), ("Not stated", None)],
)
def test_a_written_number_keeps_its_last_zeros(typed, kept):
    field = ClaimInputs.fields()["claimed_epsilon"]
    assert ClaimInputs(claimed_epsilon=field.read(typed)).claimed_epsilon == kept


@pytest.mark.parametrize("stored", ["two", "1e-999999999", "-1", "0", "9" * 30, True, ["2"]])
def test_a_written_number_is_still_a_number_in_range(stored):
    with pytest.raises(InputError, match="“Claimed ε” must be a number from"):
        ClaimInputs().edited({"claimed_epsilon": stored})


@pytest.mark.parametrize(("typed", "people"), [("5 million", 5e6), ("1.5 Billion", 1.5e9)])
def test_millions_may_be_spelt_out(typed, people):
    assert Number("People", low=1, high=10**10).read(typed) == people


def test_a_delta_may_be_typed_as_a_fraction():
    field = ClaimInputs.fields()["claimed_delta"]
    assert field.read("1 / 48,000") == 2.08334e-5
    for typed in ("1/0", "1/n", "1/2/3"):
        with pytest.raises(InputError, match="is not a number"):
            field.read(typed)


@pytest.mark.parametrize(
    ("typed", "delta"),
    [
        *((each, 1e-5) for each in ("10^-5", "10^(-5)", "10**-5", "10⁻⁵", "1 × 10⁻⁵", "1x10^−5")),
        *((each, 2.5e-7) for each in ("2.5 × 10^-7", "2,5·10⁻⁷", "1 in 4 million")),
        *((each, 1e-6) for each in ("one in a million", "1 out of 1,000,000", "1 in 10^6")),
        *((each, 2.08334e-5) for each in ("1 in 48,000", "1/48,000")),
    ],
)
@pytest.mark.parametrize("kind", [Number, Exact])
def test_delta_as_people_write_it(kind, typed, delta):
    assert kind("δ", low=0, high=0.01).read(typed) == delta


@pytest.mark.parametrize("typed", ["10^", "1 in", "1 in 0", "2 in 1", "10^-5^2", "10-5"])
def test_what_only_looks_like_a_delta_is_refused(typed):
    with pytest.raises(InputError, match="is not a number"):
        Number("δ", low=0, high=0.01).read(typed)
