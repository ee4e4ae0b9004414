"""A bound that is loose for want of effort neither condemns a vendor nor clears one."""

from functools import reduce
from operator import or_

import pytest

from epsilon_desk.accounting import ApproxDP, Gaussian, Poisson, at_most, to_json
from epsilon_desk.checks.claims.inputs import ClaimInputs
from epsilon_desk.checks.claims.limits import ClaimLimits
from epsilon_desk.checks.claims.model import assess
from epsilon_desk.checks.claims.recommendation import ACCEPT, SEND_BACK, recommendation

RUNS = reduce(or_, (Poisson(Gaussian(0.8 + n / 20), (1 + n % 20) / 1e3) * 200 for n in range(100)))
QUERIES = reduce(or_, (ApproxDP(1.04**n / 1e3, 3 / 10 ** (10 + n % 4)) * 300 for n in range(60)))
HARD = reduce(
    or_, (Poisson(Gaussian(0.5 + n / 50), (1 + n % 7) / 1e4) * 90_000 for n in range(110))
)


def advice(mechanism, claimed, limit, delta=1e-5):
    claim = ClaimInputs(
        kind="mechanism",
        claimed_epsilon=claimed,
        claimed_delta=delta,
        unit="record",
        records_per_person=1,
        handover={"source": "mechanism", "is_confirmed": True, "mechanism": to_json(mechanism)},
    )
    return recommendation(assess(claim, ClaimLimits(epsilon=limit, delta=delta)))


def test_a_hundred_ordinary_kinds_of_step_are_still_accounted_tightly():
    assert advice(RUNS, "3.16", 8) is ACCEPT
    assert advice(RUNS, "0.1", 8) is SEND_BACK
    assert advice(QUERIES, "2.87", 8, delta=3.2e-6) is ACCEPT


@pytest.mark.parametrize("limit", [1, 100])
def test_a_coarse_bound_sends_a_lower_claim_back_whatever_the_limit(limit):
    bound = at_most.epsilon(HARD, 1e-5)
    assert not bound.is_tight
    assert 1 < bound.value <= 1.1 * HARD.renyi_epsilon_at(1e-5) < 100
    assert advice(HARD, "0.5", limit) is SEND_BACK
