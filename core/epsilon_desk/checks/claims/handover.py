"""What is kept of a text that a vendor sent. The text itself never is."""

from typing import Annotated, Literal, Self

from pydantic import field_validator, model_validator

from epsilon_desk.accounting import from_json, to_json
from epsilon_desk.checks.claims.history import MOST_PHASES, ClaimedPhase, TrainingHistory
from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.fields import Choice, Choices, Rows, Switch, Text
from epsilon_desk.foundation.figures import Basis
from epsilon_desk.foundation.inputs import Inputs

SOURCES = {
    "opacus": "Opacus",
    "tensorflow": "TensorFlow Privacy",
    "bigquery": "BigQuery",
    "snowflake": "Snowflake",
    "clean rooms": "AWS Clean Rooms",
    "mechanism": "Epsilon Desk's mechanism JSON",
    "lines": "a list of settings",
}
TRAITS = {
    "ordinary random numbers": "Their noise comes from random numbers that are not secure.",
    "gdp": "Their accountant, GDP, can understate ε. Our figure does not rest on it.",
    "drops last batch": "Their loader drops the last batch, which raises the sample rate.",
    "joined phases": f"Their phases were joined into {MOST_PHASES}, each at its least noise.",
}
MOST_CHARACTERS, LONGEST_WORDS = 250_000, 80
# What a reader can find beside the claim's own fields, its flaws and its traits.
LISTS = ("later_phases", "mechanism")
# How a value follows from its words. understood.py says what each means.
How = Literal["read", "default", "implied", "guessed", "unread", "changed"]
_BASES = {"default": Basis.PUBLISHED, "implied": Basis.PUBLISHED, "guessed": Basis.ASSUMED}


class Excerpt(Inputs):
    """The words behind a setting, a flaw or a trait."""

    name: Annotated[str, Text("What it is about", longest=30)]
    words: Annotated[str, Text("Their words", longest=LONGEST_WORDS)]
    how: How

    @property
    def basis(self) -> Basis:
        return _BASES.get(self.how, Basis.INPUT)


class Handover(Inputs):
    source: Annotated[str, Choice("Read from", options={"": "Typed", **SOURCES})] = ""
    is_confirmed: Annotated[bool, Switch("What was read is confirmed")] = False
    traits: Annotated[tuple[str, ...], Choices("Traits", options=TRAITS, most=len(TRAITS))] = ()
    excerpts: Annotated[tuple[Excerpt, ...], Rows("Excerpts", noun="excerpt", most=40)] = ()
    # Too long to type or to show. The first phase is in the claim's own fields.
    later_phases: tuple[ClaimedPhase, ...] = ()
    mechanism: str = ""

    @field_validator("later_phases")
    @classmethod
    def _can_be_accounted(cls, phases: tuple[ClaimedPhase, ...]) -> tuple[ClaimedPhase, ...]:
        if len(phases) >= MOST_PHASES or any(each.steps < 1 for each in phases):
            raise InputError(f"A history has at most {MOST_PHASES} phases, of a step or more.")
        if phases:
            _ = TrainingHistory(phases).mechanism
        return phases

    @field_validator("mechanism")
    @classmethod
    def _is_a_mechanism(cls, text: str) -> str:
        return text and to_json(from_json(text))

    @model_validator(mode="after")
    def _has_one_list(self) -> Self:
        if self.later_phases and self.mechanism:
            raise InputError("A claim has a history or a mechanism, but not both.")
        return self

    def excerpt(self, name: str) -> Excerpt | None:
        return next((each for each in self.excerpts if each.name == name), None)

    def with_changed(self, names: set[str]) -> Self:
        excerpts = tuple(
            each.model_copy(update={"how": "changed"}) if each.name in names else each
            for each in self.excerpts
        )
        return self.model_copy(update={"excerpts": excerpts})
