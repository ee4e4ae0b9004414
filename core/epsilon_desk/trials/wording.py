"""A trial's measurements as a lawyer would write them."""

import math
from collections.abc import Sequence

from epsilon_desk.foundation.figures import Real, exact
from epsilon_desk.foundation.wording import number
from epsilon_desk.trials.sweep import Method, Task

METHODS = {Method.NON_PRIVATE: "No privacy", Method.DP_SGD: "DP-SGD", Method.PATE: "PATE"}


def in_percent(share: Real) -> float:
    """Rounded down to a tenth."""
    return math.floor(exact(share) * 1000) / 10


def percent(share: Real | None) -> str:
    """Of something good, such as accuracy."""
    return "none" if share is None else f"{in_percent(share):.1f}%"


def percent_up(share: Real) -> str:
    """Of something bad, such as an attack's hits."""
    return f"{abs(in_percent(-share)):.1f}%"


def spread(shares: Sequence[Real]) -> str:
    """From the worst run to the best."""
    if not shares:
        return ""
    lowest, highest = percent(min(shares)), percent(max(shares))
    return lowest if lowest == highest else f"{lowest[:-1]} to {highest}"


def task_text(task: Task) -> str:
    return METHODS[task.method] + (f" at ε = {number(task.epsilon)}" if task.epsilon else "")
