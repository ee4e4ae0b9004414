"""Limits on attacks with no warning if loose, for pages that say "at most" anyway. Internal."""

from collections.abc import Sequence

import numpy as np

from epsilon_desk.accounting import _evaluation
from epsilon_desk.accounting._mechanisms import Mechanism


def advantage(mechanism: Mechanism) -> float:
    return _evaluation.delta_at(0.0, mechanism._parts()).value


def true_positive_rates(mechanism: Mechanism, false_positive_rates: Sequence[float]) -> list[float]:
    rates = np.array(false_positive_rates, float)
    return list(map(float, _evaluation.true_positive_rates(rates, mechanism._parts()).value))
