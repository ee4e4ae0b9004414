"""Throughput = baseline × Π(1 − share) × t / (t + Σ added ms), t being a request's own time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from epsilon_desk.checks.defenses.inputs import DefenseInputs, Layer
from epsilon_desk.foundation.figures import exact, round_down

STACKS_LISTED = 5


@dataclass(frozen=True)
class Stack:
    layers: tuple[Layer, ...]
    throughput: Fraction
    added_latency: Fraction
    meets_target: bool
    meets_latency_limit: bool

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(layer.name for layer in self.layers)

    @property
    def is_fast_enough(self) -> bool:
        return self.meets_target and self.meets_latency_limit


@dataclass(frozen=True)
class Drop:
    """One bar of the waterfall. Its size depends on the order of layers; the total does not."""

    layer: Layer
    before: Fraction
    after: Fraction

    def shown(self, digits: int) -> float:
        """The step between the rounded levels, so that the bars as printed add up to the total."""
        return float(exact(round_down(self.before, digits)) - exact(round_down(self.after, digits)))


@dataclass(frozen=True)
class DefenseResult:
    inputs: DefenseInputs
    current: Stack
    drops: tuple[Drop, ...]
    percent_lost: Fraction
    required: Stack
    required_but_off: tuple[str, ...]
    # Stacks that are fast enough and have no room for another layer: the best few, and how many.
    fullest: tuple[Stack, ...]
    fullest_count: int


def assess(inputs: DefenseInputs) -> DefenseResult:
    on = [layer for layer in inputs.layers if layer.on]
    levels = [stack_of(inputs, on[:count]).throughput for count in range(len(on) + 1)]
    required = [layer for layer in inputs.layers if layer.required]
    masks = _fullest_masks(inputs)
    fullest = tuple(
        stack_of(inputs, [layer for bit, layer in enumerate(inputs.layers) if mask >> bit & 1])
        for mask in masks[:STACKS_LISTED]
    )
    return DefenseResult(
        inputs,
        current=stack_of(inputs, on),
        drops=tuple(map(Drop, on, levels, levels[1:])),
        percent_lost=100 * (1 - levels[-1] / levels[0]),
        required=stack_of(inputs, required),
        required_but_off=tuple(layer.name for layer in required if not layer.on),
        fullest=fullest,
        fullest_count=len(masks),
    )


def stack_of(inputs: DefenseInputs, layers: Sequence[Layer]) -> Stack:
    kept = math.prod(1 - exact(layer.capacity_share) / 100 for layer in layers)
    added = sum((exact(layer.added_time) for layer in layers), Fraction(0))
    request_time = exact(inputs.request_time)
    throughput = exact(inputs.baseline) * kept * request_time / (request_time + added)
    return Stack(
        tuple(layers),
        throughput,
        added,
        meets_target=throughput >= exact(inputs.target),
        meets_latency_limit=inputs.latency_limit is None or added <= exact(inputs.latency_limit),
    )


def _fullest_masks(inputs: DefenseInputs) -> NDArray[np.intp]:
    """Try every stack at once, layer i being bit i. Most layers first, then the fastest."""
    # Python's whole numbers, because floats misjudge a stack on or next to the target.
    times = [exact(inputs.request_time), *(exact(layer.added_time) for layer in inputs.layers)]
    ticks_per_ms = math.lcm(*(time.denominator for time in times))
    request_ticks, *layer_ticks = (int(time * ticks_per_ms) for time in times)
    kept, added = np.ones(1, dtype=object), np.zeros(1, dtype=object)
    has_required = np.ones(1, dtype=bool)
    for layer, ticks in zip(inputs.layers, layer_ticks, strict=True):
        share = 1 - exact(layer.capacity_share) / 100
        kept = np.concatenate([kept * share.denominator, kept * share.numerator])
        added = np.concatenate([added, added + ticks])
        has_required = np.concatenate([has_required & (not layer.required), has_required])

    # A stack's share of the baseline is served / offered.
    served, offered = kept * request_ticks, kept[0] * (request_ticks + added)
    needed = exact(inputs.target) / exact(inputs.baseline)
    allowed = has_required & (served * needed.denominator >= offered * needed.numerator)
    if inputs.latency_limit is not None:
        allowed &= added <= math.floor(exact(inputs.latency_limit) * ticks_per_ms)

    masks = _without_room_for_more(allowed, len(inputs.layers))
    speed = (served[masks] / offered[masks]).astype(float)
    return masks[np.lexsort((-speed, -np.bitwise_count(masks).astype(int)))]


def _without_room_for_more(allowed: NDArray[np.bool_], layer_count: int) -> NDArray[np.intp]:
    fullest = allowed.copy()
    for bit in range(layer_count):
        by_bit = (-1, 2, 2**bit)  # The middle axis is this layer: off, on.
        fullest.reshape(by_bit)[:, 0] &= ~allowed.reshape(by_bit)[:, 1]
    return np.flatnonzero(fullest)
