"""The promise that a scenario makes: who is protected, and how strongly."""

from fractions import Fraction
from typing import Annotated, Literal

from epsilon_desk.foundation.confirmable import Confirmable
from epsilon_desk.foundation.fields import Choice, Number
from epsilon_desk.foundation.figures import Real, exact
from epsilon_desk.foundation.findings import Status, Verdict
from epsilon_desk.foundation.wording import number

# A convention, not a theorem: above this an ε is commonly called weak.
WEAK_EPSILON = 10
# What one noisy use takes of a real budget's δ, unless it asks for another.
USUAL_SHARE_OF_DELTA = Fraction(1, 100)
EPSILON_HEADINGS = ("epsilon", "ε", "ϵ", "eps", "epsilon (ε)")
CONTINUOUS_LAPLACE = (
    "The Laplace noise is continuous. The whole-number kind, usual for counts, reveals a little "
    "more at the same ε: for that, treat the noise as not known."
)


class Guarantee(Confirmable):
    unit: Annotated[
        Literal["person", "household", "record"],
        Choice(
            "Who is protected",
            "Whose presence in the data the noise must hide.",
            options={"person": "A person", "household": "A household", "record": "One record"},
        ),
    ] = "person"
    household_size: Annotated[
        int,
        Number(
            "Largest household",
            "Hiding a household of four takes four times the noise.",
            low=1,
            high=100,
            whole=True,
            unit="people",
        ),
    ] = 4
    epsilon: Annotated[
        float,
        Number(
            "Privacy loss ε",
            "Left is more private. Other pages use this same ε.",
            low=0.001,
            high=100,
            slider=(0.01, 20),
        ),
    ] = 1.0
    delta: Annotated[
        float,
        Number(
            "Allowance δ",
            "A tiny slack in ε's promise, such as 1 in 100,000. Keep it far below 1 ÷ people.",
            low=1e-12,
            high=0.01,
        ),
    ] = 1e-5

    @property
    def people_protected_together(self) -> int:
        return self.household_size if self.unit == "household" else 1

    @property
    def idle_fields(self) -> list[str]:
        return ["household_size"] if self.unit != "household" else []


def is_too_large(delta: Real, people: int) -> bool:
    """At 1 ÷ people, publishing one record at random would keep the promise."""
    return exact(delta) * people >= 1


def safe_delta(people: int) -> float:
    """The first power of ten below 1 ÷ people."""
    return float(f"1e-{len(str(people))}")


def weakness_caution(epsilon: float) -> list[str]:
    """A warning if `epsilon` is weak, so that a pass on accuracy is not read as approval."""
    if epsilon <= WEAK_EPSILON:
        return []
    return [f"ε = {number(epsilon)} is above {WEAK_EPSILON}, by convention weak protection."]


def tempered(verdict: Verdict, epsilon: float, *, has_large_delta: bool = False) -> Verdict:
    """No pass stands above a caution that the guarantee protects little."""
    if verdict.status is not Status.PASS or not (has_large_delta or epsilon > WEAK_EPSILON):
        return verdict
    flaw = "δ is too large" if has_large_delta else "the protection is weak"
    return Verdict(Status.MARGINAL, f"{verdict.label}, but {flaw}", verdict.sentence)
