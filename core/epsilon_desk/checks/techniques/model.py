"""From the answers to facts, and from the facts to a shortlist."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from epsilon_desk.checks.techniques.inputs import TechniqueInputs
from epsilon_desk.checks.techniques.rules import RULES, Fact, Suitability, TechniqueRule
from epsilon_desk.foundation.figures import exact
from epsilon_desk.foundation.guarantee import Guarantee
from epsilon_desk.published.catalogue import TECHNIQUES, Technique

# Our rule of thumb for private training, not a published threshold.
FEWEST_FOR_A_MODEL = 10_000


@dataclass(frozen=True)
class ShareErrors:
    """The typical error, in points, of the share of people who answer yes to one question."""

    guarantee: Guarantee

    def central(self, people: float) -> Fraction:
        """Laplace noise on the count."""
        return 100 / (self._epsilon * exact(people))

    def local(self, people: float) -> Fraction:
        """Randomised response, by the normal approximation."""
        deviation = 1 / (2 * math.sinh(self._epsilon / 2) * math.sqrt(people))
        return exact(100 * math.sqrt(2 / math.pi) * deviation)

    @property
    def _epsilon(self) -> Fraction:
        return exact(self.guarantee.epsilon) / self.guarantee.people_protected_together


class Ruling(NamedTuple):
    key: str
    technique: Technique
    rule: TechniqueRule


@dataclass(frozen=True)
class TechniqueResult:
    inputs: TechniqueInputs
    errors: ShareErrors
    # The fewest people for central noise or a model, as the goal is, and for local noise.
    fewest: int
    fewest_for_local: int
    facts: frozenset[Fact]
    # The best fits first.
    rulings: tuple[Ruling, ...]

    @property
    def shortlist(self) -> list[Ruling]:
        return [each for each in self.rulings if each.rule.fit is not Suitability.NO]

    def recommended_for(self, side: str) -> list[Technique]:
        """`side` is "inputs" or "outputs"."""
        chosen = (
            each.technique for each in self.rulings if each.rule.fit is Suitability.RECOMMENDED
        )
        return [each for each in chosen if side in each.protects]


def assess(inputs: TechniqueInputs, guarantee: Guarantee) -> TechniqueResult:
    errors, acceptable = ShareErrors(guarantee), exact(inputs.acceptable_error)
    for_central = math.ceil(errors.central(1) / acceptable)
    fewest = FEWEST_FOR_A_MODEL if inputs.goal == "model" else for_central
    for_local = math.ceil((errors.local(1) / acceptable) ** 2)
    facts = _facts(inputs, fewest, for_local)
    rulings = [
        Ruling(key, TECHNIQUES[key], next(rule for rule in rules if facts.issuperset(rule.when)))
        for key, rules in RULES.items()
    ]
    rulings.sort(key=lambda ruling: list(Suitability).index(ruling.rule.fit))
    return TechniqueResult(inputs, errors, fewest, for_local, facts, tuple(rulings))


def _facts(inputs: TechniqueInputs, fewest: int, fewest_for_local: int) -> frozenset[Fact]:
    hidden, is_model = set(inputs.hidden_from), inputs.goal == "model"
    several = inputs.parties > 1 or "partners" in hidden
    suits_devices = "us" in hidden and not (is_model or several or inputs.exact)
    holds = {
        Fact.STATISTICS: not is_model,
        Fact.MODEL: is_model,
        Fact.PUBLISHED: inputs.published,
        Fact.EXACT: inputs.exact,
        Fact.SEVERAL: several,
        Fact.ALL_TRUSTED: not hidden,
        Fact.FROM_PROVIDER: "provider" in hidden,
        Fact.FROM_PARTNERS: "partners" in hidden,
        Fact.FROM_US: "us" in hidden,
        Fact.KEPT_INSIDE: not inputs.published and hidden <= {"provider"},
        Fact.TOO_FEW: inputs.people < fewest,
        Fact.LOCAL_FITS: suits_devices and inputs.people >= fewest_for_local,
        Fact.PUBLIC_EXAMPLES: inputs.public_examples,
        Fact.DISTRUSTS_CHIPS: not inputs.trusts_hardware,
    }
    return frozenset(fact for fact, is_so in holds.items() if is_so)
