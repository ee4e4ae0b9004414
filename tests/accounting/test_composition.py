import math

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

from epsilon_desk.accounting import gaussian
from epsilon_desk.accounting.composition import METHODS, Composition
from tests.strategies import log_uniform

BASIC, ADVANCED, OPTIMAL = (Composition(method, 1e-5) for method in METHODS)
rules = st.builds(Composition, st.sampled_from(METHODS), log_uniform(1e-12, 0.01))


@mpmath.workdps(50)
def true_delta(count, epsilon, total):
    """The theorem's sum, term by term."""
    epsilon, total = mpmath.mpf(epsilon), mpmath.mpf(float(total))
    chance = 1 / (1 + mpmath.exp(-epsilon))
    return sum(
        math.comb(count, i)
        * chance**i
        * (1 - chance) ** (count - i)
        * max(0, 1 - mpmath.exp(total - (2 * i - count) * epsilon))
        for i in range(count // 2, count + 1)
    )


@pytest.mark.parametrize(
    ("epsilon", "budget", "counts"),
    [(0.01, 10, [1000, 24605, 40022]), (0.1, 1, [10, 10, 10]), (0.1, 0.3, [3, 3, 3])],
)
def test_queries_that_fit(epsilon, budget, counts):
    assert [rule.most_queries(epsilon, budget) for rule in (BASIC, ADVANCED, OPTIMAL)] == counts


@pytest.mark.parametrize(
    ("rule", "epsilon"), [(BASIC, 2.7397e-6), (ADVANCED, 8.2180e-4), (OPTIMAL, 1.04708e-3)]
)
def test_epsilon_per_query_that_lasts_a_year(rule, epsilon):
    assert float(rule.largest_epsilon(365 * 10_000, 10)) == pytest.approx(epsilon, rel=2e-5)


def test_the_advanced_bound_without_its_second_term_would_overspend():
    assert float(OPTIMAL.total(43_429, 0.01)) == pytest.approx(10.52, abs=0.005)
    assert not ADVANCED.fits(43_429, 0.01, 10)


@given(st.integers(1, 300), log_uniform(1e-4, 2), log_uniform(1e-12, 0.01))
def test_optimal_total_is_safe_and_tight(count, epsilon, delta):
    total = Composition("optimal", delta).total(count, epsilon)
    assert true_delta(count, epsilon, total) <= delta
    assert total == 0 or true_delta(count, epsilon, total * (1 - 1e-6)) > delta


@pytest.mark.parametrize(("count", "epsilon"), [(10**10, 1e-5), (10**14, 1e-6)])
def test_very_many_small_queries_approach_one_gaussian(count, epsilon):
    limit = gaussian.epsilon_at(1 / (epsilon * math.sqrt(count)), 1e-5)
    assert float(OPTIMAL.total(count, epsilon)) == pytest.approx(limit, rel=1e-6)


@given(rules, log_uniform(1e-6, 10), log_uniform(0.01, 500))
def test_the_count_that_fits_is_where_the_total_crosses_the_budget(rule, epsilon, budget):
    count = rule.most_queries(epsilon, budget)
    assert float(rule.total(count, epsilon)) <= budget * (1 + 1e-9)
    assert float(rule.total(count + 1, epsilon)) >= budget * (1 - 1e-9)


@given(log_uniform(1, 1e11).map(int), log_uniform(1e-6, 10))
def test_each_rule_is_at_least_as_tight_as_the_one_before(count, epsilon):
    basic, advanced, optimal = (rule.total(count, epsilon) for rule in (BASIC, ADVANCED, OPTIMAL))
    assert optimal <= advanced <= basic


@given(rules, log_uniform(1, 1e10).map(int), log_uniform(1e-6, 5))
def test_more_queries_or_a_larger_epsilon_never_cost_less(rule, count, epsilon):
    total = rule.total(count, epsilon)
    assert total <= rule.total(count + 1 + count // 100, epsilon)
    assert total <= rule.total(count, epsilon * 1.01)
