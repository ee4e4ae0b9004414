import math
import statistics

import pytest

from epsilon_desk.checks.defenses.check import DEFENSES
from epsilon_desk.checks.frontier.check import FRONTIER
from epsilon_desk.checks.risk.check import RISK
from epsilon_desk.checks.scaling.check import SCALING
from epsilon_desk.checks.scaling.simulation import simulate
from epsilon_desk.checks.timeline.check import TIMELINE
from epsilon_desk.scenarios.exploring import pin
from epsilon_desk.scenarios.exploring.protection import what_it_buys
from epsilon_desk.scenarios.exploring.sliders import fixed_settings, main_sliders, some_stops
from epsilon_desk.scenarios.scenario import Scenario
from tests.scenarios.making import typed_on


@pytest.mark.parametrize("check", [SCALING, FRONTIER], ids=lambda check: check.route)
@pytest.mark.parametrize("attack", ["membership", "reconstruction"])
@pytest.mark.parametrize("epsilon", [0.01, 1, 4])
def test_the_sentence_beside_epsilon_is_the_one_that_risk_gives(check, attack, epsilon):
    scenario = Scenario().edited({"guarantee.epsilon": epsilon, "risk.attack": attack})
    sentence = what_it_buys(check.run(scenario), "guarantee.epsilon")
    assert "in 100" in sentence
    assert RISK.run(scenario).findings.verdict.sentence.startswith(sentence)


def test_a_budget_and_one_spend_buy_what_their_own_epsilon_does():
    outcome = TIMELINE.run(Scenario().edited({"timeline.budget": 2}))
    for path, epsilon in (("timeline.budget", 2), ("timeline.scheduled.0.epsilon", 0.5)):
        right = math.ceil(100 / (1 + math.exp(-epsilon)))
        assert f"right {right} times in 100" in what_it_buys(outcome, path)


@pytest.mark.parametrize("noise", ["laplace", "gaussian"])
@pytest.mark.parametrize("statistic", ["count", "sum", "mean"])
def test_the_twenty_figures_miss_by_the_typical_error_on_both_sides(noise, statistic):
    scenario = Scenario().edited({"scaling.noise": noise, "scaling.statistic": statistic})
    result = SCALING.assess(scenario)
    misses = simulate(result).misses
    assert (len(misses), sum(each < 0 for each in misses)) == (20, 10)
    typical = statistics.mean(map(abs, misses)) * result.inputs.acceptable
    assert typical == pytest.approx(float(result.current.judged), rel=0.02)


def test_a_pin_says_what_changed_and_both_sides_of_the_trade():
    now = typed_on(SCALING, {"guarantee.epsilon": 2})
    assert pin.difference(SCALING.run(Scenario()), SCALING.run(now)) == (
        "Since the pin you changed Privacy loss ε from 1 to 2. Typical error: $100, where it was "
        "$200. An attacker's right answers in 100, at worst: 89, where it was 74."
    )
    saved = pin.to_compare(SCALING, Scenario(), now)
    assert [(each.name, each.guarantee.epsilon) for each in saved] == [
        ("Privacy loss ε: 1", 1),
        ("Privacy loss ε: 2", 2),
    ]


def test_a_pin_names_a_layer_that_was_switched_off():
    now = typed_on(DEFENSES, {"defenses.layers.1.on": False})
    said = pin.difference(DEFENSES.run(Scenario()), DEFENSES.run(now))
    assert "changed Monitoring from on to off." in said


def test_a_few_stops_hold_her_own_value_and_both_ends():
    stops = some_stops(Scenario().edited({"guarantee.epsilon": 2.907}), "guarantee.epsilon", 9)
    assert (len(stops), stops[0], stops[-1]) == (9, 0.01, 20)
    assert 2.907 in stops


def test_what_a_slider_moves_is_not_called_fixed():
    sliders = main_sliders(TIMELINE, Scenario())[:2]
    fixed = {each.label: each.value for each in fixed_settings(TIMELINE, Scenario(), sliders)}
    assert "Total budget ε" not in fixed
    assert "ε spent" not in fixed["Scheduled spend “Tables”"]
    assert "ε spent each: 5" in fixed["Scheduled spend “Model”"]


@pytest.mark.parametrize(("low", "high", "true"), [(-100, 0, "-$50,000"), (90, 100, "$90,000")])
def test_the_assumed_true_sum_is_one_that_the_bounds_allow(low, high, true):
    bounds = {"scaling.lower_bound": low, "scaling.upper_bound": high}
    result = SCALING.assess(Scenario().edited({"scaling.statistic": "sum", **bounds}))
    assert f"true sum of {true}" in simulate(result).sentence
