"""What the user sets on the defense waterfall, and the layers on offer."""

from collections.abc import Collection
from functools import partial
from typing import Annotated, Self

from epsilon_desk.foundation.confirmable import Confirmable
from epsilon_desk.foundation.fields import Number, Rows, Switch, Text
from epsilon_desk.foundation.figures import Basis
from epsilon_desk.published.catalogue import OVERHEADS, Overhead

_LONGEST_MS = 1e8
_COSTS = ("capacity_share", "added_time")

# The search keeps every decimal place, so a cost like 1e-300 would make it take seconds.
_cost = partial(Number, low=1e-6, or_zero=True, basis=Basis.ASSUMED)


class Layer(Confirmable):
    name: Annotated[str, Text("Layer", longest=60)]
    threat: Annotated[str, Text("Threat it answers", longest=160)]
    capacity_share: Annotated[float, _cost("Capacity taken", high=99.99, unit="%")] = 0.0
    added_time: Annotated[float, _cost("Time added", high=_LONGEST_MS, unit="ms")] = 0.0
    on: Annotated[bool, Switch("On")] = True
    required: Annotated[bool, Switch("Required")] = False
    gives_epsilon: Annotated[bool, Switch("Gives an ε")] = False

    @property
    def used_fields(self) -> list[str]:
        """Its costs. The rest belongs to the choice of layers."""
        return [name for name in _COSTS if getattr(self, name)]


_offered = partial(Layer, unconfirmed=_COSTS)


# Each layer on offer, with the key of its published costs where there are any.
_CATALOGUE = {
    _offered(
        name="GPU isolation (MIG)",
        threat="Another tenant of the same graphics card reads your data.",
        capacity_share=15,
    ): "mig",
    _offered(
        name="Monitoring",
        threat="Probing or abuse goes unnoticed.",
        added_time=1.5,
    ): "filters",
    _offered(
        name="Output perturbation",
        threat="Exact confidence scores help someone copy the model or infer its data.",
        added_time=1,
    ): "",
    _offered(
        name="Rate limiting",
        threat="Someone asks enough questions to copy the model or rebuild its data.",
        capacity_share=5,
    ): "",
    _offered(
        name="DP-SGD",
        threat="The model memorises a person. Slows training, so serving pays only on shared "
        "hardware.",
        capacity_share=20,
        on=False,
        gives_epsilon=True,
    ): "dp-sgd",
    _offered(
        name="Confidential computing",
        threat="The hosting provider reads data while it is in use.",
        capacity_share=8,
    ): "trusted-hardware",
    _offered(
        name="Prompt filter",
        threat="A crafted request talks the model into leaking.",
        added_time=19.3,
    ): "prompt-guard",
    _offered(
        name="Sensitive-data filter",
        threat="An answer contains personal details.",
        added_time=19,
    ): "filters",
    _offered(
        name="Multi-party computation",
        threat="Any one server sees the inputs.",
        capacity_share=98.4,
    ): "multi-party",
    _offered(
        name="Homomorphic encryption",
        threat="The server sees the inputs.",
        added_time=2420,
    ): "homomorphic",
}
OFFERED_LAYERS = tuple(_CATALOGUE)


def published_cost(layer: Layer) -> Overhead | None:
    """What others have measured for the offered layer of this name."""
    keys = (key for offered, key in _CATALOGUE.items() if offered.name == layer.name)
    return OVERHEADS.get(next(keys, ""))


class DefenseInputs(Confirmable):
    baseline: Annotated[
        float,
        Number(
            "Speed with no defenses",
            "Throughput before any layer is switched on.",
            low=0.001,
            high=1e9,
            unit="tokens/s",
            basis=Basis.ASSUMED,
        ),
    ] = 1000.0
    target: Annotated[
        float,
        Number(
            "Speed you need",
            "A token is a word or part of one.",
            low=0.001,
            high=1e9,
            slider=(10, 10_000),
            unit="tokens/s",
            basis=Basis.ASSUMED,
        ),
    ] = 800.0
    request_time: Annotated[
        float,
        Number(
            "Time per request",
            "For a whole request with no defenses, not for one token.",
            low=0.001,
            high=_LONGEST_MS,
            unit="ms",
            basis=Basis.ASSUMED,
        ),
    ] = 20.0
    latency_limit: Annotated[
        float | None,
        Number(
            "Limit on added latency",
            "The most that layers may add to a request. Leave empty for no limit.",
            low=0,
            high=_LONGEST_MS,
            unit="ms",
            optional=True,
        ),
    ] = None
    # The search for the fullest stack tries every combination: 65,536 at this limit.
    layers: Annotated[tuple[Layer, ...], Rows("Layers", noun="layer", most=16)] = OFFERED_LAYERS[:5]

    @property
    def has_assumed_figures(self) -> bool:
        speeds = map(self.is_example, ("baseline", "request_time"))
        return any(speeds) or not all(layer.is_confirmed for layer in self.layers)

    @property
    def unlisted_layers(self) -> list[Layer]:
        """Those on offer against a threat that none of the listed layers is for."""
        listed = {words for layer in self.layers for words in (layer.name, layer.threat)}
        return [each for each in OFFERED_LAYERS if not listed & {each.name, each.threat}]

    def marking(self, flag: str, names: Collection[str]) -> Self:
        """A copy in which exactly the named layers have `flag`, "on" or "required", set."""
        return self.edited(
            {f"layers.{i}.{flag}": layer.name in names for i, layer in enumerate(self.layers)}
        )
