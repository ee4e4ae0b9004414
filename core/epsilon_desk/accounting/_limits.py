"""What the accountant accepts. Its accuracy and its memory are tested up to these limits."""

from dataclasses import dataclass
from numbers import Real

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.wording import number, quoted


class ParameterError(InputError):
    """A value that the accountant refuses. `parameter` is its name."""

    def __init__(self, message: str, parameter: str = "") -> None:
        super().__init__(message, parameter)
        self.parameter = parameter


class LooseBoundWarning(UserWarning):
    """The answer is a valid upper bound, but may be more than 0.5% too high."""


@dataclass(frozen=True)
class AllowedRange:
    low: float
    high: float
    or_zero: bool = False

    def real(self, name: str, value: object) -> float:
        return self._checked(name, value, "a number")

    def whole(self, name: str, value: object) -> int:
        checked = self._checked(name, value, "a whole number")
        if not checked.is_integer():
            raise self._refusal(name, value, "a whole number")
        return int(checked)

    def _checked(self, name: str, value: object, kind: str) -> float:
        # The plain types first, since asking about `Real` takes ten times as long.
        if isinstance(value, (float, int, Real)) and not isinstance(value, bool):
            # Compared before it is converted, since a huge integer is no float. NaN fails both.
            in_range = value <= self.high and not value < self.low
            if in_range or (self.or_zero and value == 0):
                return float(value) + 0.0  # Without the sign of a negative zero.
        raise self._refusal(name, value, kind)

    def _refusal(self, name: str, value: object, kind: str) -> ParameterError:
        zero = "0 or " if self.or_zero else ""
        expected = f"{zero}{kind} from {number(self.low)} to {number(self.high)}"
        endless = isinstance(value, int) and abs(value) > 10**60
        found = "an endless number" if endless else quoted(value)
        return ParameterError(f"{name} must be {expected}, not {found}.", name)


MOST_QUERIES = 10**11
MOST_SAMPLED_STEPS = 10**7
MOST_KINDS = 200

NOISE = AllowedRange(0.1, 1e9)
STEP_EPSILON = AllowedRange(1e-9, 500, or_zero=True)
STEP_DELTA = AllowedRange(0, 0.999)
SAMPLE_RATE = AllowedRange(1e-6, 1)
RECORDS = AllowedRange(1, 10**12)
COUNT = AllowedRange(0, MOST_QUERIES)

EPSILON = AllowedRange(0, 1e15)
DELTA = AllowedRange(1e-18, 0.999, or_zero=True)
FALSE_POSITIVE_RATE = AllowedRange(1e-18, 1, or_zero=True)
RENYI_ORDER = AllowedRange(1.001, 1024)
RHO = AllowedRange(0, 1e100)
