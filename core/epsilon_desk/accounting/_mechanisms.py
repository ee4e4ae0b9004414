"""Mechanisms: frozen descriptions of what was done with the data, and what they cost.

Neighbouring data sets differ by one record, added or removed. Every figure is an upper bound.
"""

import math
import warnings
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import overload

import numpy as np

from epsilon_desk.accounting import _evaluation, _limits, _renyi
from epsilon_desk.accounting._limits import LooseBoundWarning, ParameterError
from epsilon_desk.accounting._pairs import (
    Floats,
    GaussianPair,
    LaplacePair,
    Pair,
    Parts,
    ResponsePair,
)
from epsilon_desk.accounting._questions import Value
from epsilon_desk.accounting._sampling import SampledPair, capped_pair, chance_of_full_batch
from epsilon_desk.accounting._solver import Bound
from epsilon_desk.foundation.wording import number, quoted


class Mechanism(ABC):
    """`a | b` runs both on the same people, and `a * n` runs one n times."""

    # Makes NumPy's numbers leave `n * mechanism` to us.
    __array_ufunc__ = None

    @abstractmethod
    def _counted(self) -> Iterable[tuple["Step", int]]: ...

    def __or__(self, other: "Mechanism") -> "Mechanism":
        if not isinstance(other, Mechanism):
            return NotImplemented
        return composed([*self._counted(), *other._counted()])

    def __mul__(self, count: int) -> "Mechanism":
        times = _limits.COUNT.whole("count", count)
        return composed((step, each * times) for step, each in self._counted())

    __rmul__ = __mul__

    def epsilon_at(self, delta: float) -> float:
        """The ε that holds with this δ; infinite if none does."""
        return _trusted(self.epsilon_bound(delta))

    def epsilon_bound(self, delta: float) -> Bound[float]:
        """As `epsilon_at`, but a loose bound is marked instead of warned of."""
        return _epsilon_bounds(self, delta, [1], NOTHING)[0]

    def epsilon_curve(
        self, delta: float, counts: Iterable[int], *, after: "Mechanism | None" = None
    ) -> list[float]:
        """The ε of `after | self * count` for each count, much faster than one at a time."""
        bounds = _epsilon_bounds(self, delta, counts, NOTHING if after is None else after)
        return list(map(_trusted, bounds))

    def delta_at(self, epsilon: float) -> float:
        """The δ that holds with this ε."""
        checked = _limits.EPSILON.real("epsilon", epsilon)
        return _trusted(_evaluation.delta_at(checked, self._parts()))

    def advantage(self) -> float:
        """The most by which any membership attack's true-positive rate exceeds its false."""
        return _trusted(_evaluation.delta_at(0.0, self._parts()))

    @overload
    def tpr_at(self, fpr: float) -> float: ...
    @overload
    def tpr_at(self, fpr: Sequence[float] | Floats) -> Floats: ...
    def tpr_at(self, fpr: float | Sequence[float] | Floats) -> float | Floats:
        """The best true-positive rate of any membership attack at each false-positive rate."""
        given = np.asarray(fpr, dtype=object)
        rates = np.array([_limits.FALSE_POSITIVE_RATE.real("fpr", each) for each in given.flat])
        hits = _trusted(_evaluation.true_positive_rates(rates, self._parts()))
        return hits.reshape(given.shape) if given.ndim else float(hits[0])

    def renyi_at(self, order: float) -> float:
        """The Rényi divergence at this order."""
        return _renyi.divergence(self._parts(), _limits.RENYI_ORDER.real("order", order))

    def renyi_epsilon_at(self, delta: float) -> float:
        """The ε that Rényi accounting gives at its best order: valid, but above `epsilon_at`."""
        return _renyi.best_epsilon(self._parts(), _limits.DELTA.real("delta", delta))

    def rho(self) -> float:
        """The ρ of zCDP (Bun and Steinke, 2016), which gives sampled Gaussians no credit."""
        return math.fsum(count * step._rho() for step, count in self._counted())

    def _parts(self) -> Parts:
        return [(step._pair(), count) for step, count in self._counted()]


class Step(Mechanism):
    """One use of the data."""

    @abstractmethod
    def _pair(self) -> Pair: ...

    def _rho(self) -> float:
        epsilon, delta = self._pair().guarantee or (math.inf, 0)
        return math.inf if delta else epsilon**2 / 2

    def _counted(self) -> Iterable[tuple["Step", int]]:
        return ((self, 1),)

    @cached_property
    def _name(self) -> str:
        return repr(self)

    def _keep(self, name: str, limit: _limits.AllowedRange, *, whole: bool = False) -> None:
        """Check a field and store it as a plain number, so that equal steps look the same."""
        check = limit.whole if whole else limit.real
        object.__setattr__(self, name, check(name, getattr(self, name)))


@dataclass(frozen=True)
class Gaussian(Step):
    """Gaussian noise whose standard deviation is `noise_multiplier` × the L2 sensitivity."""

    noise_multiplier: float

    def __post_init__(self) -> None:
        self._keep("noise_multiplier", _limits.NOISE)

    def _pair(self) -> Pair:
        return GaussianPair(1 / self.noise_multiplier)

    def _rho(self) -> float:
        return 0.5 / self.noise_multiplier**2


@dataclass(frozen=True)
class Laplace(Step):
    """Laplace noise whose scale is the L1 sensitivity ÷ `epsilon`."""

    epsilon: float

    def __post_init__(self) -> None:
        self._keep("epsilon", _limits.STEP_EPSILON)

    def _pair(self) -> Pair:
        return LaplacePair(self.epsilon) if self.epsilon else ResponsePair(0.0, 0.0)


@dataclass(frozen=True)
class PureDP(Step):
    """Anything of which only its ε is known."""

    epsilon: float

    def __post_init__(self) -> None:
        self._keep("epsilon", _limits.STEP_EPSILON)

    def _pair(self) -> Pair:
        return ResponsePair(self.epsilon, 0.0)


@dataclass(frozen=True)
class ApproxDP(Step):
    """Anything of which only its ε and δ are known."""

    epsilon: float
    delta: float

    def __post_init__(self) -> None:
        self._keep("epsilon", _limits.STEP_EPSILON)
        self._keep("delta", _limits.STEP_DELTA)

    def _pair(self) -> Pair:
        return ResponsePair(self.epsilon, self.delta)


@dataclass(frozen=True)
class Poisson(Step):
    """`mechanism` on a secret sample, which each record joins with chance `sample_rate`.

    With a `batch_cap`, a larger sample is cut to that size at random. That needs Gaussian noise,
    and the public `dataset_size` of the larger of the two neighbouring data sets.
    """

    mechanism: Gaussian | Laplace | PureDP | ApproxDP
    sample_rate: float
    _: KW_ONLY
    batch_cap: int | None = None
    dataset_size: int | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.mechanism, Gaussian | Laplace | PureDP | ApproxDP):
            raise ParameterError(
                "mechanism must be one Gaussian, Laplace, PureDP or ApproxDP step, not "
                f"{quoted(self.mechanism)}. To repeat it, write Poisson(…) * count.",
                "mechanism",
            )
        self._keep("sample_rate", _limits.SAMPLE_RATE)
        if self.batch_cap is not None:
            self._keep("batch_cap", _limits.RECORDS, whole=True)
            if not isinstance(self.mechanism, Gaussian):
                raise ParameterError("batch_cap works only with Gaussian noise.", "batch_cap")
            if self.dataset_size is None:
                raise ParameterError("A batch_cap needs the dataset_size too.", "dataset_size")
        if self.dataset_size is not None:
            self._keep("dataset_size", _limits.RECORDS, whole=True)

    def _pair(self) -> Pair:
        if isinstance(self.mechanism, Gaussian) and self.batch_cap and self.dataset_size:
            noise = self.mechanism.noise_multiplier
            return capped_pair(noise, self.sample_rate, self.batch_cap, self.dataset_size)
        base = self.mechanism._pair()
        return SampledPair(base, self.sample_rate) if self.sample_rate < 1 else base

    def _rho(self) -> float:
        if not isinstance(self.mechanism, Gaussian):
            return super()._rho()
        # In a full batch the pair's means lie four sensitivities apart.
        return self.mechanism._rho() * (16 if self.batch_cap else 1)

    def chance_of_full_batch(self) -> float:
        """That the other records alone reach the cap, so that this one would displace another."""
        if self.batch_cap is None or self.dataset_size is None:
            return 0.0
        return chance_of_full_batch(self.sample_rate, self.batch_cap, self.dataset_size)

    @property
    def _is_sampled(self) -> bool:
        return self.sample_rate < 1 or self.batch_cap is not None


@dataclass(frozen=True, repr=False)
class Composed(Mechanism):
    """Made by `composed`: each kind of step once, with its count, in a fixed order."""

    steps: tuple[tuple[Step, int], ...]

    def _counted(self) -> Iterable[tuple[Step, int]]:
        return self.steps

    def __repr__(self) -> str:
        return " | ".join(f"{step!r} * {count}" for step, count in self.steps) or "PureDP(0) * 0"


NOTHING = Composed(())


def composed(steps: Iterable[tuple[Step, int]]) -> Mechanism:
    """Equal steps are counted, not listed, so a long history stays small and order is lost."""
    counts: dict[str, tuple[Step, int]] = {}
    sampled = others = 0
    for step, count in steps:
        if count:
            counts[step._name] = step, count + counts.get(step._name, (step, 0))[1]
        if isinstance(step, Poisson) and step._is_sampled:
            sampled += count
        else:
            others += count
    for found, most, what in (
        (sampled, _limits.MOST_SAMPLED_STEPS, "sampled steps"),
        (others, _limits.MOST_QUERIES, "queries"),
    ):
        if found > most:
            message = f"The count of {what} must be at most {number(most)}, not {number(found)}."
            raise ParameterError(message, "count")
    if len(counts) > _limits.MOST_KINDS:
        raise ParameterError(
            f"At most {_limits.MOST_KINDS} different mechanisms can be composed, not "
            f"{len(counts)}. Round their noise down, or their ε up, so that more are equal.",
            "mechanisms",
        )
    kept = tuple(counts[name] for name in sorted(counts))
    return kept[0][0] if sampled + others == 1 else Composed(kept)


def _epsilon_bounds(
    repeated: Mechanism,
    delta: float,
    counts: Iterable[int],
    after: Mechanism,
    effort: float = math.inf,
) -> list[Bound[float]]:
    delta = _limits.DELTA.real("delta", delta)
    times = [_limits.COUNT.whole("count", each) for each in counts]
    if times != [1] or after != NOTHING:
        _ = check_mechanism("after", after) | repeated * max(times, default=0)  # Within the limits?
    return _evaluation.epsilons_at(delta, after._parts(), repeated._parts(), times, effort)


def check_mechanism(name: str, value: object) -> Mechanism:
    if not isinstance(value, Mechanism):
        raise ParameterError(f"{name} must be a mechanism, not {quoted(value)}.", name)
    return value


def _trusted(bound: Bound[Value]) -> Value:
    if not bound.is_tight:
        message = "This is an upper bound, but it may be more than 0.5% above the true value."
        warnings.warn(message, LooseBoundWarning, stacklevel=3)
    return bound.value
