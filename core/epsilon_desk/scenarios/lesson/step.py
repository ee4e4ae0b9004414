"""One question of the lesson, and how a guess compares with its answer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Generic, NamedTuple

from epsilon_desk.checks.check import Check, Result
from epsilon_desk.foundation.figures import Basis, Real, exact
from epsilon_desk.foundation.findings import Status, Verdict
from epsilon_desk.foundation.wording import number
from epsilon_desk.scenarios.lesson.guesses import Guesses
from epsilon_desk.scenarios.scenario import Scenario

# A guess within this share of the answer is called close.
_CLOSE = Fraction(1, 10)
_MILLION = 10**6


class WorkedExample(NamedTuple):
    """One case in words. `answer` is in the unit of the stored guess."""

    situation: str
    question: str
    answer: Fraction
    basis: Basis
    why: str


@dataclass(frozen=True)
class LessonStep(Generic[Result]):
    """`guess` names its field of `Guesses`. Any `units` are a choice to type it in, by size."""

    check: Check[Result]
    guess: str
    written: Callable[[Real], str]
    case: Scenario
    describe: Callable[[Result], WorkedExample]
    moral: str
    # The paths of the values with which the case can be tried.
    sliders: tuple[str, ...]
    units: Mapping[str, int] = field(default_factory=dict)

    @property
    def result(self) -> Result:
        return self.check.assess(self.case)

    @property
    def example(self) -> WorkedExample:
        return self.describe(self.result)

    def guessed(self, guesses: Guesses) -> float | None:
        guess: float | None = guesses.value_at(self.guess)
        return guess

    def gap(self, guess: float) -> Verdict:
        example, mine = self.example, exact(guess)
        answer = example.answer
        sentence = (
            f"You guessed {self.written(mine)}. The answer is {self.written(answer)} "
            f"({example.basis})"
        )
        if abs(mine - answer) <= _CLOSE * answer:
            return Verdict(Status.PASS, "Right" if mine == answer else "Close", f"{sentence}.")
        if mine >= 2 * answer:
            sentence += f": your guess is {_times(mine / answer)} that"
        elif 0 < 2 * mine <= answer:
            sentence += f", {_times(answer / mine)} your guess"
        label = "More than you guessed" if answer > mine else "Less than you guessed"
        return Verdict(Status.MARGINAL, label, f"{sentence}.")


def _times(ratio: Fraction) -> str:
    if ratio > _MILLION:
        return "over a million times"
    return f"about {number(round(float(ratio), 1 if ratio < 10 else None))} times"
