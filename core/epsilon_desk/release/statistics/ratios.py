"""The interval of part ÷ (part + rest), where both are noisy."""

from collections.abc import Callable

import numpy as np

from epsilon_desk.release.statistics.queries import Values

_REFINEMENTS = 80


def ratio_of(part: Values, rest: Values) -> Values:
    """The middle, if there seems to be less than one row."""
    whole = part + rest
    return np.where(whole >= 1, np.clip(part / np.maximum(whole, 1), 0, 1), 0.5)


def ratio_with_interval(
    part: Values, rest: Values, margin: Callable[[Values, Values], Values]
) -> tuple[Values, Values, Values]:
    """Every p at which (1 − p) × part − p × rest is plausible as noise (Fieller's method).

    At the true p that is pure noise with a known law, whatever the size of the whole.
    `margin(a, b)` is the 95% error of a × part + b × rest.
    """
    whole, one = part + rest, np.ones_like(part)
    size, ratio = np.maximum(whole, 1), ratio_of(part, rest)
    could_be_empty = whole < np.maximum(1, margin(one, one))
    low = high = ratio
    for _ in range(_REFINEMENTS):
        before = high - low
        low = np.clip(ratio - margin(1 - low, low) / size, 0, 1)
        high = np.clip(ratio + margin(1 - high, high) / size, 0, 1)
        if np.all(could_be_empty | np.isclose(high - low, before, rtol=1e-6, atol=0)):
            break
    return ratio, np.where(could_be_empty, 0, low), np.where(could_be_empty, 1, high)
