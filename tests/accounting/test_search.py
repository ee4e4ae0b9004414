import math

import pytest
from hypothesis import given

from epsilon_desk.accounting.search import last_within
from epsilon_desk.foundation.figures import round_down
from tests.strategies import log_uniform

COSTS = {
    "smooth": math.sqrt,
    "noisy": lambda x: x * (1 + 0.002 * math.sin(1e4 * math.log(x))),
    "nearly flat": lambda x: 5 + math.log(x) / 100,
    "a cliff": lambda x: 0 if x < 777 else math.inf,
    "stairs": lambda x: 2 ** math.floor(math.log2(x)),
}


@pytest.mark.parametrize("name", COSTS)
@pytest.mark.parametrize("snap", [round_down, math.floor])
@given(start=log_uniform(1e-3, 1e12), target=log_uniform(0.5, 1e5))
def test_the_answer_was_tried_fits_and_is_close_to_the_edge(name, snap, start, target):
    tried = []

    def cost(value):
        tried.append(value)
        return COSTS[name](value)

    found = last_within(cost, target, start=start, cheapest=1, dearest=1e9, snap=snap)
    assert len(tried) < 60
    if found is None:
        assert COSTS[name](1) > target
    else:
        assert found in tried
        assert COSTS[name](found) <= target
        is_on_a_step_at_the_target = name == "stairs" and COSTS[name](found) > 0.998 * target
        assert (
            found > 0.99e9 or COSTS[name](found * 1.01 + 1) > target or is_on_a_step_at_the_target
        )


def test_a_cost_that_levels_off_at_the_target_fits_to_the_end():
    span = {"start": 1, "cheapest": 0.001, "dearest": 100, "snap": round_down}
    assert last_within(lambda value: min(50 * value, 1), 1, **span) == 100
