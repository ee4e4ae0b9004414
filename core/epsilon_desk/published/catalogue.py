"""The data files beside this module, as frozen values."""

import tomllib
from collections.abc import Mapping
from importlib.resources import files
from typing import Any, Literal

from pydantic import TypeAdapter
from pydantic.dataclasses import dataclass

from epsilon_desk.foundation.figures import Basis
from epsilon_desk.foundation.findings import Source


@dataclass(frozen=True)
class Series:
    """One method's results on one task, as (ε, per cent) in order of ε. Never joined to another."""

    task: str
    name: str
    points: tuple[tuple[float, float], ...]
    basis: Basis = Basis.PUBLISHED
    method: str = ""
    metric: str = "accuracy"
    delta: float | None = None
    without_privacy: float | None = None
    pretrained: bool = False
    citation: str = ""
    urls: tuple[str, ...] = ()
    second_hand: bool = False
    note: str = ""

    def was_tried_at(self, epsilon: float) -> bool:
        return epsilon in dict(self.points)

    @property
    def credit(self) -> str:
        return (
            f"{self.citation} (figures from a secondary source)"
            if self.second_hand
            else self.citation
        )

    @property
    def sources(self) -> tuple[Source, ...]:
        return tuple(Source(f"{self.method}: {self.credit}", url) for url in self.urls)


@dataclass(frozen=True)
class Overhead:
    """The range of costs that others have reported for a defense."""

    summary: str
    sources: tuple[Source, ...]


@dataclass(frozen=True)
class Deployment:
    organisation: str
    product: str
    source: Source
    year: int | None = None
    epsilon: float | None = None
    delta: float | None = None
    rho: float | None = None
    note: str = ""


@dataclass(frozen=True)
class Peers:
    """Deployments whose ε values mean the same, in order of ε. Those with only a ρ come last."""

    unit: str
    period: str
    deployments: tuple[Deployment, ...]
    is_local: bool = False


@dataclass(frozen=True)
class Technique:
    """`name` reads as it would inside a sentence."""

    name: str
    protects: tuple[Literal["inputs", "outputs"], ...]
    how: str
    exposed: str
    cost: Overhead
    libraries: tuple[Source, ...]
    further_cost: str = ""

    @property
    def cost_text(self) -> str:
        return f"{self.further_cost} {self.cost.summary}".strip()


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(files("epsilon_desk.published").joinpath(name).read_text("utf-8"))


ACCURACY: Mapping[str, Series] = TypeAdapter(dict[str, Series]).validate_python(
    _read("accuracy.toml")
)
OVERHEADS: Mapping[str, Overhead] = TypeAdapter(dict[str, Overhead]).validate_python(
    _read("overheads.toml")
)
DEPLOYMENTS: Mapping[str, Peers] = TypeAdapter(dict[str, Peers]).validate_python(
    _read("deployments.toml")
)
TECHNIQUES: Mapping[str, Technique] = TypeAdapter(dict[str, Technique]).validate_python(
    {key: {"cost": OVERHEADS.get(key), **each} for key, each in _read("techniques.toml").items()}
)
