"""The defense waterfall in words."""

from collections.abc import Iterator

from epsilon_desk.checks.defenses.inputs import DefenseInputs, Layer, published_cost
from epsilon_desk.checks.defenses.model import DefenseResult, Stack
from epsilon_desk.foundation.figures import (
    REPORT_DIGITS,
    Figure,
    allowance,
    cost,
    round_down,
    round_up,
)
from epsilon_desk.foundation.findings import Findings, Fix, Highlight, Status, Verdict, offer
from epsilon_desk.foundation.lazy import LazyTuple
from epsilon_desk.foundation.wording import counted, down, listed, number, up

_ASSUMPTIONS = (
    "Layers act independently, and a request waits for each in turn.",
    "Added latency is the time that layers add. Queueing behind lost capacity is not included.",
    "The fullest stack is the one with the most layers, which is not always the safest.",
)


def explain(result: DefenseResult) -> Findings:
    costs = filter(None, map(published_cost, result.inputs.layers))
    return Findings(
        verdict=_verdict(result),
        highlights=_highlights(result),
        fixes=LazyTuple(_fixes, result),
        cautions=tuple(_cautions(result)),
        steps=LazyTuple(_steps, result),
        assumptions=(_about_the_figures(result.inputs), *_ASSUMPTIONS),
        sources=tuple(dict.fromkeys(source for each in costs for source in each.sources)),
        figures=LazyTuple(_figures, result),
    )


def cost_text(layer: Layer) -> str:
    """A layer's cost in brief: "15% and 1.5 ms"."""
    costs = {"%": layer.capacity_share, " ms": layer.added_time}
    return listed([f"{number(size)}{unit}" for unit, size in costs.items() if size]) or "no cost"


def threats_summary(inputs: DefenseInputs) -> str:
    answered = {layer.threat for layer in inputs.layers if layer.on}
    known = {layer.threat for layer in (*inputs.layers, *inputs.unlisted_layers)}
    assumed = "" if all(each.is_confirmed for each in inputs.layers) else " Costs are assumed."
    return f"They answer {len(answered)} of the {counted(len(known), 'threat')} listed.{assumed}"


def stacks_summary(result: DefenseResult) -> str:
    """What the search for the fullest stack found."""
    if not result.fullest:
        required = result.required
        if not required.layers:
            return "No stack meets the target: the service misses it even with no defenses."
        return (
            f"No stack is fast enough. The required layers alone leave {down(required.throughput)} "
            f"tokens/s and add {up(required.added_latency)} ms."
        )
    if not result.fullest[0].layers:
        return "No stack with any layer in it is fast enough."
    shown = len(result.fullest)
    some = f" These are the first {shown} of {number(result.fullest_count)}."
    each = "Each keeps the required layers, is fast enough, and has no room for one more."
    return each + some if result.fullest_count > shown else each


def _about_the_figures(inputs: DefenseInputs) -> str:
    if not inputs.has_assumed_figures:
        return "The speeds and costs that were entered hold under the service's real load."
    which = "Every speed and cost here" if inputs.is_untouched else "Each figure from the example"
    return f"{which} is assumed. Replace them with figures from your own service."


def _verdict(result: DefenseResult) -> Verdict:
    inputs, stack = result.inputs, result.current
    sentence = (
        f"With {counted(len(stack.layers), 'layer')} on, the service handles "
        f"{down(stack.throughput, inputs.target)} tokens/s; you need {number(inputs.target)}"
    )
    if inputs.latency_limit is not None and not stack.meets_latency_limit:
        sentence += (
            f", and each request takes {up(stack.added_latency)} ms longer "
            f"where you allow {number(inputs.latency_limit)} ms"
        )
    if result.required_but_off:
        sentence += f". Required but switched off: {listed(result.required_but_off)}"
    if not stack.meets_target:
        return Verdict(Status.FAIL, "No: target missed", f"{sentence}.")
    if not stack.meets_latency_limit:
        return Verdict(Status.FAIL, "No: too much added latency", f"{sentence}.")
    if result.required_but_off:
        return Verdict(Status.FAIL, "No: a required layer is off", f"{sentence}.")
    return Verdict(Status.PASS, "Yes: target met", f"{sentence}.")


def _highlights(result: DefenseResult) -> tuple[Highlight, ...]:
    limit = result.inputs.latency_limit
    return (
        Highlight("Throughput", down(result.current.throughput), "tokens a second"),
        Highlight(
            "Speed lost", f"{up(result.percent_lost)}%", f"of {number(result.inputs.baseline)}"
        ),
        Highlight(
            "Added latency",
            f"{up(result.current.added_latency)} ms",
            "no limit set" if limit is None else f"the limit is {number(limit)} ms",
        ),
    )


def _fixes(result: DefenseResult) -> Iterator[Fix]:
    inputs, stack = result.inputs, result.current
    if stack.is_fast_enough and not result.required_but_off:
        return
    if stacks := [each for each in result.fullest if each.layers]:
        # Losing the only layer with a guarantee is a poor way to gain speed.
        best = (
            next(filter(_gives_epsilon, stacks), stacks[0]) if _gives_epsilon(stack) else stacks[0]
        )
        switches = {
            "off": [name for name in stack.names if name not in best.names],
            "on": [name for name in best.names if name not in stack.names],
        }
        steps = ", then ".join(f"{way} {listed(names)}" for way, names in switches.items() if names)
        yield Fix(f"Switch {steps}", inputs.marking("on", best.names))
    if result.required_but_off:
        return
    relaxed: dict[str, tuple[str, float]] = {}
    if not stack.meets_target:
        relaxed["target"] = ("tokens/s", round_down(stack.throughput))
    if not stack.meets_latency_limit:
        relaxed["latency_limit"] = ("ms of latency", round_up(stack.added_latency))
    label = listed([f"{number(value)} {unit}" for unit, value in relaxed.values()])
    changes = {field: value for field, (_, value) in relaxed.items()}
    yield from offer(f"Accept {label}", inputs, **changes)


def _gives_epsilon(stack: Stack) -> bool:
    return any(layer.gives_epsilon for layer in stack.layers)


def _cautions(result: DefenseResult) -> Iterator[str]:
    if not _gives_epsilon(result.current):
        yield "The layers in use do not limit what answers reveal about a person: none gives an ε."


def _steps(result: DefenseResult) -> Iterator[str]:
    inputs, stack = result.inputs, result.current
    shares = "".join(
        f" × (1 − {number(layer.capacity_share)}%)"
        for layer in stack.layers
        if layer.capacity_share
    )
    request_time = number(inputs.request_time)
    yield "A layer takes a share of the capacity that is left, adds time to each request, or both."
    yield (
        f"{number(inputs.baseline)}{shares} × {request_time} ms ÷ ({request_time} ms + "
        f"{up(stack.added_latency)} ms) = {down(stack.throughput)} tokens/s."
    )
    yield (
        "Each bar is what a layer costs after those above it. Another order would change the "
        "bars but not the total."
    )


def _figures(result: DefenseResult) -> Iterator[Figure]:
    stack = result.current
    yield from result.inputs.figures()
    yield allowance("throughput", stack.throughput, "tokens/s")
    yield cost("throughput lost", result.percent_lost, "%")
    yield cost("added latency", stack.added_latency, "ms")
    for drop in result.drops:
        item = f"layer {drop.layer.name}: throughput lost"
        yield Figure(item, drop.shown(REPORT_DIGITS), "tokens/s")
    yield Figure("fullest stacks that fit", result.fullest_count)
    for rank, fullest in enumerate(result.fullest, 1):
        yield Figure(f"fullest stack {rank}: layers", listed(fullest.names) or "none")
        yield allowance(f"fullest stack {rank}: throughput", fullest.throughput, "tokens/s")
