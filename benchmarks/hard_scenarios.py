"""Valid scenarios drawn from the costly ends of every range, with all the checks at once."""

import math
import random
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from epsilon_desk.accounting import ApproxDP, Gaussian, Laplace, Poisson, PureDP, to_json
from epsilon_desk.accounting.coarsening import composed_coarsely
from epsilon_desk.foundation.errors import InputError
from epsilon_desk.scenarios.examples import EVERY_CHECK
from epsilon_desk.scenarios.scenario import Scenario


class Draw(random.Random):
    def size(self, low: float, high: float) -> float:
        """Evenly over the orders of magnitude, and one time in five at an end."""
        if self.random() < 0.2:
            return self.choice((low, high))
        drawn = float(f"{math.exp(self.uniform(math.log(low), math.log(high))):.3g}")
        return min(max(drawn, low), high)

    def whole(self, low: int, high: int) -> int:
        return round(self.size(low, high))

    def one_of(self, *options: Any) -> Any:  # noqa: ANN401
        return self.choice(options)

    def noise(self) -> float:
        return self.one_of(self.size(0.1, 1), self.size(0.4, 3), self.size(0.1, 1e6))

    def steps(self) -> int:
        return self.one_of(self.whole(10**5, 9_900_000), self.whole(1, 9_900_000))


def hard_scenarios(count: int, first: int = 0) -> Iterator[tuple[int, Scenario]]:
    """Each with its seed."""
    for seed in range(first, first + count):
        draw, scenario = Draw(seed), EVERY_CHECK
        for name, values in _PARTS.items():
            while True:
                with suppress(InputError):
                    changes = {f"{name}.{key}": each for key, each in values(draw).items()}
                    scenario = scenario.edited(changes)
                    break
        yield seed, scenario


def _guarantee(draw: Draw) -> dict[str, Any]:
    return {
        "epsilon": draw.size(0.001, 100),
        "delta": draw.size(1e-12, 0.01),
        "unit": draw.one_of("person", "household", "record"),
    }


def _training(draw: Draw) -> dict[str, Any]:
    batch, batches, phases = draw.whole(1, 10_000), draw.whole(1, 10**6), draw.one_of(1, 2, 6, 6)
    epochs, noise = float(f"{draw.steps() / batches / phases:.2g}"), draw.noise()
    later = [
        {"name": f"p{n}", "epochs": epochs, "noise_multiplier": noise * draw.size(1, 3)}
        for n in range(phases - 1)
    ]
    return {
        "records": batch * batches,
        "batch_size": batch,
        "epochs": epochs,
        "noise_multiplier": noise,
        "later_phases": later,
        "batch_cap": draw.one_of(None, math.ceil(batch * draw.size(0.9, 2))),
    }


def _timeline(draw: Draw) -> dict[str, Any]:
    spends = [
        {
            "name": f"s{n}",
            "epsilon": draw.size(1e-6, 0.01),
            "repeats": draw.one_of("daily", "weekly"),
        }
        for n in range(draw.one_of(0, 12))
    ]
    return {
        "budget": draw.size(1, 500),
        "epsilon_per_query": draw.size(1e-6, 10),
        "queries_per_day": draw.one_of(0, draw.whole(1, 10**8), draw.whole(1, 10**4)),
        "method": draw.one_of("basic", "optimal", "optimal"),
        "horizon": draw.whole(30, 3650),
        "scheduled": spends,
        "training_repeats": draw.one_of("once", "weekly", "monthly", "yearly"),
    }


def _risk(draw: Draw) -> dict[str, Any]:
    return {
        "subject": draw.one_of("training", "training", "training", "figure", "typed", "scenario"),
        "typed_epsilon": draw.size(0.001, 100),
        "typed_delta": draw.size(1e-18, 1e-3),
        "typed_noise": draw.one_of("unknown", "laplace", "gaussian"),
        "attack": draw.one_of("membership", "reconstruction"),
        "accepted_membership": 50 + draw.size(0.01, 49),
        "accepted_reconstruction": draw.size(1e-5, 99),
        "guessable": draw.size(1e-6, 10),
        "false_alarms": draw.size(0.001, 100),
        "family_size": draw.whole(1, 100),
        "covers": draw.one_of("everything", "day", "event"),
        "events_per_day": draw.whole(1, 100),
        "days_per_year": draw.whole(1, 366),
    }


def _claim(draw: Draw) -> dict[str, Any]:
    kind = draw.one_of("training", "training", "release", "mechanism")
    kinds, noise, rate = draw.one_of(1, 6, 12, 40, 200), draw.noise(), draw.size(1e-6, 1)
    steps = max(1, draw.steps() // kinds)
    values = {
        "kind": kind,
        "claimed_delta": draw.size(1e-18, 1e-3),
        "unit": draw.one_of("record", "person"),
        "records_per_person": draw.whole(1, 1000),
        "tuning_runs": draw.whole(1, 10_000),
        "sampling": draw.one_of("poisson", "not stated"),
        "noise": draw.one_of("laplace", "not stated"),
        "epsilon_each": draw.size(1e-6, 100),
        "releases": draw.whole(1, 10**9),
        "noise_multiplier": noise,
        "sample_rate": rate,
        "stated_steps": steps,
        **dict.fromkeys(("records", "batch_size", "epochs")),
    }
    if kind == "training":
        later = [(noise * (1 + n / kinds), rate, steps) for n in range(1, kinds)]
        return values | {"handover.later_phases": later}
    if kind == "release":
        return values
    each, times = draw.size(1e-6, 1), draw.whole(1, 10**8)
    one_kind = draw.one_of(
        lambda more: (Poisson(Gaussian(noise * more), rate), steps),
        lambda more: (Poisson(Laplace(each * more), rate), steps),
        lambda more: (Laplace(each * more), times),
        lambda more: (PureDP(each * more), times),
        lambda more: (ApproxDP(each * more, 1e-18), times),
    )
    mechanism, _ = composed_coarsely(one_kind(1 + n / kinds) for n in range(kinds))
    return values | {"handover.mechanism": to_json(mechanism)}


def _claim_limits(draw: Draw) -> dict[str, Any]:
    return {"epsilon": draw.size(0.001, 500), "delta": draw.size(1e-15, 0.01)}


_PARTS = {
    "guarantee": _guarantee,
    "training": _training,
    "timeline": _timeline,
    "risk": _risk,
    "claim": _claim,
    "claim_limits": _claim_limits,
}
