"""What someone asks to spend, and what a budget would charge for it."""

from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Literal

from epsilon_desk.accounting import ApproxDP, Gaussian, Laplace, Mechanism, PureDP
from epsilon_desk.checks.training.inputs import LEAST_NOISE, MOST_NOISE, TrainingInputs
from epsilon_desk.checks.training.run import Run
from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.fields import Choice, Exact, Number, Text
from epsilon_desk.foundation.figures import exact, round_up
from epsilon_desk.foundation.guarantee import USUAL_SHARE_OF_DELTA
from epsilon_desk.foundation.inputs import Inputs
from epsilon_desk.foundation.noise_kind import NoiseKind
from epsilon_desk.foundation.wording import counted, number, queries
from epsilon_desk.ledger.entries import Budget, Cost
from epsilon_desk.ledger.rules import LEAST_EPSILON, Charge, Pure
from epsilon_desk.ledger.terms import LARGEST_EPSILON

MOST_QUERIES = 10**9


class Request(Inputs):
    kind: Annotated[
        Literal["single", "queries", "training"],
        Choice(
            "Kind of spend",
            options={
                "single": "One use, known by its ε",
                "queries": "Repeated queries",
                "training": "A training run",
            },
        ),
    ] = "single"
    epsilon: Annotated[
        float | None,
        Exact(
            "ε to spend",
            "Smaller is more private. Nothing is spent until you record it.",
            low=LEAST_EPSILON,
            high=LARGEST_EPSILON,
            slider=(0.01, 20),
            optional=True,
            when_empty="none",
        ),
    ] = None
    delta: Annotated[
        float | None, Exact("Its δ", low=1e-15, high=0.5, or_zero=True, optional=True)
    ] = None
    count: Annotated[
        int, Number("Queries", low=1, high=MOST_QUERIES, whole=True, unit="queries")
    ] = 12
    noise: Annotated[
        NoiseKind | Literal["unknown"],
        Choice(
            "Kind of noise",
            options={
                "unknown": "Not known",
                NoiseKind.LAPLACE: "Continuous Laplace",
                NoiseKind.GAUSSIAN: "Gaussian",
            },
        ),
    ] = "unknown"
    noise_multiplier: Annotated[
        float,
        Number(
            "Noise multiplier",
            "The noise in each answer ÷ its sensitivity. Right is more private.",
            low=LEAST_NOISE,
            high=MOST_NOISE,
            usually_small=True,
            slider=(1, 500),
        ),
    ] = 20.0
    group: Annotated[str, Text("Whose data", longest=200, may_be_blank=True)] = ""

    @property
    def is_known_by_noise(self) -> bool:
        """Such a spend has an ε for every δ, so the entry has to fix one."""
        return self.kind == "training" or (
            self.kind == "queries" and self.noise == NoiseKind.GAUSSIAN
        )

    @property
    def is_blank(self) -> bool:
        return self.epsilon is None and not self.is_known_by_noise

    @property
    def pure_kind(self) -> Pure:
        """Laplace noise has no δ, so if one is stated the noise was something else."""
        is_laplace = self.kind == "queries" and self.noise == NoiseKind.LAPLACE and not self.delta
        return Laplace if is_laplace else PureDP

    @property
    def uses(self) -> int:
        return self.count if self.kind == "queries" else 1


def usual_delta(budget: Budget) -> Fraction:
    return exact(budget.terms.delta) * USUAL_SHARE_OF_DELTA


@lru_cache(maxsize=512)
def cost_of(request: Request, budget: Budget, training: TrainingInputs | None = None) -> Cost:
    """`training` is the run that a request of that kind means."""
    if request.kind == "training":
        if budget.terms.unit == "household":
            raise InputError(
                "A training run's ε is for one record, and this budget protects households. "
                "Enter it as one use, with the ε that holds for a whole household."
            )
        assert training is not None
        return _cost_of_noise(describe(training), Run.of(training).mechanism, request, budget)
    if request.is_known_by_noise:
        noise = request.noise_multiplier
        words = f"{queries(request.count)} with Gaussian noise of multiplier {number(noise)}"
        return _cost_of_noise(words, Gaussian(noise) * request.count, request, budget)
    return _cost_as_stated(request, budget)


def _cost_as_stated(request: Request, budget: Budget) -> Cost:
    if request.epsilon is None:
        raise InputError("Enter the ε to spend.")
    epsilon, delta, count = request.epsilon, request.delta or 0, request.uses
    pure, is_laplace = request.pure_kind(epsilon), request.pure_kind is Laplace
    words = f"ε = {number(epsilon)}" + (f", δ = {number(delta)}" if delta else "")
    if request.kind == "queries":
        words = f"{queries(count)} at {words} each" + (", with Laplace noise" if is_laplace else "")
    stated = Charge(count * exact(epsilon), count * exact(delta))
    mechanism = (ApproxDP(epsilon, delta) if delta else pure) * count
    charge = budget.rule.charge_for_stated(pure, count, stated)
    return Cost.of(words, mechanism, stated, charge)


def _cost_of_noise(words: str, mechanism: Mechanism, request: Request, budget: Budget) -> Cost:
    delta = usual_delta(budget) if request.delta is None else exact(request.delta)
    if not delta:
        cause = "Leave its δ empty" if budget.terms.delta else "This budget was opened with δ = 0"
        raise InputError(f"Gaussian noise and training runs need a δ above 0. {cause}.")
    epsilon = exact(round_up(mechanism.epsilon_bound(float(delta)).value))
    alone = Charge(epsilon, delta)
    return Cost.of(words, mechanism, alone, budget.rule.charge_for_noise(mechanism, alone))


def describe(training: TrainingInputs) -> str:
    phases = ", then ".join(
        f"{counted(steps, 'step')} at noise multiplier {number(noise)}"
        for noise, steps in training.phases
    )
    cap = f" capped at {number(training.batch_cap)}" if training.batch_cap else ""
    return (
        f"Training on {counted(training.records, 'record')} in batches of "
        f"{number(training.batch_size)}{cap}: {phases}"
    )
