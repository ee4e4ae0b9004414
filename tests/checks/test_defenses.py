from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from epsilon_desk.checks.defenses.explanation import explain, stacks_summary
from epsilon_desk.checks.defenses.inputs import DefenseInputs, Layer
from epsilon_desk.checks.defenses.model import STACKS_LISTED, assess, stack_of
from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.figures import exact, round_down
from tests.strategies import inputs_of

DEFAULTS = DefenseInputs()
ISOLATION, MONITORING, PERTURBATION, RATE_LIMIT, DP_SGD = ALL = [x.name for x in DEFAULTS.layers]


def layers(count, share=5):
    return [Layer(name=f"Layer {n}", threat="Any", capacity_share=share) for n in range(count)]


@pytest.mark.parametrize(
    ("on", "throughput", "met"),
    [
        (ALL[:4], 717.78, False),
        (ALL, 574.22, False),
        (ALL[1:4], 844.44, True),
        ([ISOLATION, RATE_LIMIT], 807.5, True),
        ([DP_SGD], 800, True),
    ],
)
def test_throughput(on, throughput, met):
    stack = assess(DEFAULTS.marking("on", on)).current
    assert float(stack.throughput) == pytest.approx(throughput, abs=0.005)
    assert stack.meets_target is met


def test_defaults():
    found = assess(DEFAULTS)
    assert float(found.percent_lost) == pytest.approx(28.2, abs=0.05)
    assert found.current.added_latency == 2.5
    assert [layer.name for layer in DEFAULTS.layers if layer.gives_epsilon] == [DP_SGD]


def test_added_time_is_weighed_against_the_whole_request():
    one_token = assess(DefenseInputs(request_time=1.0)).current
    assert float(one_token.throughput) == pytest.approx(807.5 / 3.5)


def test_the_printed_bars_add_up_to_the_printed_total():
    found = assess(DEFAULTS)
    steps = sum(exact(drop.shown(4)) for drop in found.drops)
    assert 1000 - steps == exact(round_down(found.current.throughput))


@pytest.mark.parametrize(("limit", "label"), [(2.5, "Yes"), (2.4, "No: too much added latency")])
def test_the_latency_limit_is_met_at_equality(limit, label):
    verdict = explain(assess(DefenseInputs(target=700, latency_limit=limit))).verdict
    assert verdict.label.startswith(label)


def test_a_stack_exactly_on_target_is_listed():
    found = assess(DEFAULTS.marking("required", [DP_SGD]))
    assert [stack.names for stack in found.fullest] == [(DP_SGD,)]


def test_the_fullest_stacks_that_keep_dp_sgd_at_700():
    found = assess(DefenseInputs(target=700).marking("required", [DP_SGD]))
    assert [stack.names for stack in found.fullest] == [
        (PERTURBATION, RATE_LIMIT, DP_SGD),
        (MONITORING, PERTURBATION, DP_SGD),
        (MONITORING, RATE_LIMIT, DP_SGD),
    ]
    assert explain(found).verdict.label == "No: a required layer is off"


def test_the_fix_names_what_it_drops_and_keeps_the_layer_with_an_epsilon():
    fix = explain(assess(DefenseInputs(target=700).marking("on", ALL))).fixes[0]
    assert fix.label == f"Switch off {ISOLATION} and {MONITORING}"


def test_it_says_when_no_stack_fits():
    found = assess(DEFAULTS.marking("required", ALL))
    assert found.fullest == ()
    assert stacks_summary(found).startswith("No stack is fast enough")


def test_a_stack_that_misses_by_a_hair_does_not_hide_one_that_fits():
    free = Layer(name="Free", threat="Any")
    costly = Layer(name="Costly", threat="Any", capacity_share=15)
    found = assess(DefenseInputs(layers=[free, costly], baseline=1000, target=850.000000000001))
    assert [stack.names for stack in found.fullest] == [("Free",)]


@pytest.mark.parametrize("cost", ["capacity_share", "added_time"])
def test_a_cost_may_be_nothing_but_not_vanishingly_small(cost):
    layer = DEFAULTS.layers[0]
    assert getattr(layer.edited({cost: 0}), cost) == 0
    with pytest.raises(InputError, match=r"must be 0 or a number from 0\.000001 to"):
        layer.edited({cost: 1e-300})


def test_sixteen_layers_are_searched_and_seventeen_refused():
    assert assess(DefenseInputs(layers=layers(16), target=650)).fullest_count == 12_870
    with pytest.raises(InputError, match="at most 16 layers"):
        DEFAULTS.edited({"layers": layers(17)})


@given(inputs_of(DefenseInputs), st.randoms(use_true_random=False))
def test_order_changes_neither_the_total_nor_that_the_bars_add_up(inputs, random):
    shuffled = assess(inputs.edited({"layers": random.sample(inputs.layers, len(inputs.layers))}))
    assert shuffled.current.throughput == assess(inputs).current.throughput
    lost = [drop.before - drop.after for drop in shuffled.drops]
    assert all(each >= 0 for each in lost)
    assert exact(inputs.baseline) - sum(lost) == shuffled.current.throughput


@given(inputs_of(DefenseInputs))
def test_the_search_agrees_with_trying_each_stack_in_exact_numbers(inputs):
    required = {layer for layer in inputs.layers if layer.required}
    fitting = [
        set(chosen)
        for size in range(len(inputs.layers) + 1)
        for chosen in combinations(inputs.layers, size)
        if required <= set(chosen) and stack_of(inputs, chosen).is_fast_enough
    ]
    fullest = [stack for stack in fitting if not any(stack < other for other in fitting)]
    found = assess(inputs)
    assert found.fullest_count == len(fullest)
    assert all(set(stack.layers) in fullest for stack in found.fullest)
    sizes = sorted(map(len, fullest), reverse=True)[:STACKS_LISTED]
    assert [len(stack.layers) for stack in found.fullest] == sizes
