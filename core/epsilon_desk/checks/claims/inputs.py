"""A vendor's claim and settings, any of which may be left unstated."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import model_validator

from epsilon_desk.checks.claims.budgets import MOST_BUDGETS, RENEWAL, WINDOWS, Renewal, VendorBudget
from epsilon_desk.checks.claims.flaws import FLAWS
from epsilon_desk.checks.claims.handover import LISTS, TRAITS, Handover
from epsilon_desk.checks.claims.schedule import TrainingSchedule
from epsilon_desk.checks.claims.stated import (
    GAPS,
    NOT_STATED,
    choice_field,
    count_field,
    delta_field,
    number_field,
    written_field,
)
from epsilon_desk.checks.training.inputs import LEAST_NOISE, MOST_NOISE, MOST_STEPS
from epsilon_desk.foundation.confirmable import Confirmable
from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.fields import Choice, Choices, Rows, Text
from epsilon_desk.foundation.figures import Basis, Figure
from epsilon_desk.foundation.guarantee import is_too_large, safe_delta
from epsilon_desk.foundation.noise_kind import NOISE_NAMES, NoiseKind
from epsilon_desk.foundation.wording import number, sentence_case

USUAL_DELTA = 1e-5
# A δ of 1 in 1,000 is too large however few the records are.
_FEWEST_RECORDS = 1000
# Most claims have none of these, so reports and documents list them only if they are stated.
_RARE = ("sample_rate", "stated_steps", "microbatching", "renews", "other_budgets", "flaws")
_OF_TRAINING = ("batch_size", "epochs", "sampling", "tuning_runs", *_RARE[:3])
_OF_RELEASES = ("noise", "epsilon_each", "releases")
_OF_BUDGETS = ("renews", "other_budgets")


class ClaimInputs(Confirmable):
    """The defaults are a made-up claim."""

    vendor: Annotated[str, Text("Whose claim it is", longest=80, may_be_blank=True)] = (
        "A made-up vendor"
    )
    claimed_epsilon: Annotated[
        str | None,
        written_field(
            "Claimed ε",
            "Type it exactly as they wrote it, with any zeros at the end.",
            low=0.0001,
            slider=(0.1, 50),
        ),
    ] = "2.4"
    claimed_delta: Annotated[
        float | None,
        delta_field(
            "Claimed δ",
            "As 10^-5 or 1 in 48,000.",
            when_too_high="A δ of 1 promises nothing: if they state that, ask them to correct it.",
        ),
    ] = 1e-5
    claimed_rho: Annotated[
        str | None, written_field("Claimed ρ", "Rho: some give it, not ε.", low=1e-9)
    ] = None
    unit: Annotated[
        Literal["not stated", "record", "person"],
        choice_field("They say it protects", record="One record or event", person="A person"),
    ] = "record"
    kind: Annotated[
        Literal["not stated", "training", "release", "budget", "mechanism"],
        choice_field(
            "The claim is about",
            training="A trained model",
            release="Repeated releases",
            budget="A budget for queries",
            mechanism="A pasted list of steps",
        ),
    ] = "training"
    noise_multiplier: Annotated[
        float | None,
        number_field(
            "Their noise multiplier",
            "The noise's standard deviation ÷ the most that one record adds.",
            low=LEAST_NOISE,
            high=MOST_NOISE,
            usually_small=True,
            slider=(0.4, 50),
        ),
    ] = 1.1
    records: Annotated[
        int | None,
        count_field("Records", "How many there are in all.", high=10**10, unit="records"),
    ] = 60_000
    batch_size: Annotated[
        int | None,
        count_field("Batch size", "The records drawn for one step.", high=10**10, unit="records"),
    ] = 256
    epochs: Annotated[
        float | None,
        number_field(
            "Epochs",
            "Passes through all the records: steps × batch size ÷ records.",
            low=1e-6,
            high=10**6,
            unit="epochs",
        ),
    ] = 60.0
    sampling: Annotated[
        Literal["not stated", "poisson", "shuffled", "other"],
        choice_field(
            "How batches are drawn",
            "In the code that ran, not only in the paper.",
            poisson="By lottery (Poisson sampling)",
            shuffled="Shuffled, or in a fixed order",
            other="In another way",
        ),
    ] = "poisson"
    tuning_runs: Annotated[
        int | None,
        count_field(
            "Extra runs for tuning",
            "Other runs on the same records, to choose the settings.",
            high=10**4,
            or_zero=True,
            unit="runs",
        ),
    ] = 9
    noise: Annotated[
        NoiseKind | Literal["not stated"],
        choice_field("Their kind of noise", **NOISE_NAMES),
    ] = "not stated"
    epsilon_each: Annotated[
        float | None,
        number_field(
            "ε of each release",
            "What they say one release costs. Left is more private.",
            low=1e-6,
            high=100,
            usually_small=True,
            slider=(0.001, 10),
        ),
    ] = None
    releases: Annotated[
        int | None,
        count_field(
            "Releases", "How many use the same people's data.", high=10**9, unit="releases"
        ),
    ] = None
    records_per_person: Annotated[
        int | None,
        count_field(
            "Records per person",
            "The most allowed. 1 if a person's data is handled as one record.",
            high=10**6,
            unit="records",
        ),
    ] = 3
    sample_rate: Annotated[
        float | None,
        number_field(
            "Sample rate",
            "The share of the records in one batch, if they give that.",
            low=1e-6,
            high=1,
        ),
    ] = None
    stated_steps: Annotated[
        int | None,
        count_field("Steps", "If they count these, and not epochs.", high=MOST_STEPS, unit="steps"),
    ] = None
    microbatching: Annotated[
        Literal["not stated", "yes", "no"],
        choice_field("Microbatching", "It halves the effect of the noise.", yes="Yes", no="No"),
    ] = "not stated"
    renews: Annotated[Renewal, RENEWAL] = "not stated"
    other_budgets: Annotated[
        tuple[VendorBudget, ...], Rows("Their other budgets", noun="budget", most=MOST_BUDGETS - 1)
    ] = ()
    flaws: Annotated[
        tuple[str, ...],
        Choices(
            "Flaws in their set-up",
            "Remove one only when they have answered it in writing.",
            options={name: sentence_case(flaw.label) for name, flaw in FLAWS.items()},
            most=len(FLAWS),
        ),
    ] = ()
    handover: Handover = Handover()

    @classmethod
    def blank(cls) -> Self:
        empty = {Choice: NOT_STATED, Choices: (), Rows: (), Text: ""}
        return cls.checked({name: empty.get(type(each)) for name, each in cls.fields().items()})

    @property
    def schedule(self) -> TrainingSchedule:
        return TrainingSchedule(
            self.noise_multiplier,
            self.records,
            self.batch_size,
            self.epochs,
            self.sample_rate,
            self.stated_steps,
            is_microbatched=self.microbatching == "yes",
            handover=self.handover,
        )

    @property
    def steps(self) -> int | None:
        return self.schedule.all_steps if self.kind == "training" else None

    @property
    def budgets(self) -> list[VendorBudget]:
        if self.kind != "budget" or not self.claimed_epsilon:
            return []
        first = VendorBudget(
            name="first",
            epsilon=float(self.claimed_epsilon),
            delta=self.claimed_delta,
            renews=self.renews,
        )
        return [first, *self.other_budgets]

    @property
    def adds_up_over_time(self) -> bool:
        return any(each.renews in WINDOWS for each in self.budgets)

    @property
    def is_blank(self) -> bool:
        return all(getattr(self, name) in GAPS for name in self.fields())

    @property
    def is_untouched(self) -> bool:
        return super().is_untouched or self.is_blank

    def is_example(self, name: str) -> bool:
        """What is not stated is not made up."""
        return super().is_example(name) and (
            super().is_untouched or getattr(self, name) not in GAPS
        )

    def basis_of(self, name: str) -> Basis:
        excerpt = self.handover.excerpt(name)
        return excerpt.basis if excerpt else super().basis_of(name)

    def following(self, before: Self) -> Self:
        changed = {name for name in self.fields() if getattr(self, name) != getattr(before, name)}
        return self.with_part(self.handover.with_changed(changed))

    @property
    def made_up_rows(self) -> str:
        return "vendor's settings" if super().is_untouched else ""

    @property
    def is_all_made_up(self) -> bool:
        return bool(self.made_up_rows)

    def without_made_up_rows(self) -> Self:
        """The kind of claim stays, or the field that she is filling in would leave the page."""
        if not self.made_up_rows:
            return self
        return self.blank().model_copy(update={"kind": self.kind, "unconfirmed": ("kind",)})

    @property
    def is_pure(self) -> bool:
        """Whether each use of the data is described by an ε alone, not by Gaussian noise."""
        return self.kind == "release" and self.noise != NoiseKind.GAUSSIAN

    @property
    def has_no_guarantee(self) -> bool:
        return any(FLAWS[name].is_fatal for name in self.flaws)

    @property
    def usual_delta(self) -> float:
        return min(USUAL_DELTA, safe_delta(self.records or 1))

    @property
    def has_large_delta(self) -> bool:
        return self.is_large(self.claimed_delta or 0)

    def is_large(self, delta: float) -> bool:
        """With no count of records, any above the usual one is."""
        if self.records is None:
            return delta > USUAL_DELTA
        return is_too_large(delta, max(self.records, _FEWEST_RECORDS))

    @property
    def is_shuffled(self) -> bool:
        return self.kind == "training" and self.sampling == "shuffled"

    @property
    def idle_fields(self) -> list[str]:
        if self.kind == "training":
            return [*_OF_RELEASES, *_OF_BUDGETS]
        if self.kind == "budget":
            is_counted = "query" in (self.renews, *(each.renews for each in self.other_budgets))
            of_releases = _OF_RELEASES[:2] if is_counted else _OF_RELEASES
            return [*_OF_TRAINING, *of_releases, "noise_multiplier", "claimed_rho"]
        if self.kind == "mechanism":
            return [*_OF_TRAINING, *_OF_RELEASES, *_OF_BUDGETS, "noise_multiplier"]
        return [*_OF_TRAINING, *_OF_BUDGETS, "noise_multiplier" if self.is_pure else "epsilon_each"]

    @property
    def used_fields(self) -> list[str]:
        return [name for name in super().used_fields if name not in self._rare_gaps]

    def figures(self) -> Iterator[Figure]:
        left_out = {name.replace("_", " ") for name in self._rare_gaps}
        return (each for each in super().figures() if each.item not in left_out)

    @property
    def _rare_gaps(self) -> list[str]:
        return [name for name in _RARE if getattr(self, name) in GAPS]

    @model_validator(mode="after")
    def _can_be_run(self) -> Self:
        # Batches and epochs are on the page only for a model, so only then can they be at fault.
        if self.kind == "training":
            self.schedule.check()
        known = (*self.fields(), *FLAWS, *TRAITS, *LISTS)
        if any(each.name not in known for each in self.handover.excerpts):
            raise InputError("An excerpt is about no setting that Epsilon Desk knows.")
        if self.records and (self.records_per_person or 0) > self.records:
            raise InputError(
                f"One person cannot have {number(self.records_per_person or 0)} records "
                f"if there are only {number(self.records)} in all."
            )
        return self
