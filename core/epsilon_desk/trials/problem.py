"""What is to be predicted, from which columns and rows. Anything unfit is refused here."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.wording import counted, listed, quoted
from epsilon_desk.tables.reading import Reading
from epsilon_desk.trials import limits
from epsilon_desk.trials.features import Features, Indices, Labelled
from epsilon_desk.trials.settings import Settings
from epsilon_desk.trials.variables import MISSING, Categories, Variable

_ONE_HELD_OUT_IN = 4
_COLUMNS_NAMED = 6


@dataclass(frozen=True, eq=False)
class Survey:
    """A table's columns, each looked at once and only when needed."""

    reading: Reading
    _seen: dict[str, Variable] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.reading.require_layout()
        if (rows := len(self.reading.records)) > limits.MOST_ROWS:
            raise InputError(
                f"The table has {rows:,} rows; a trial takes up to {limits.MOST_ROWS:,}. "
                "Use a random sample of them."
            )

    def __getitem__(self, name: str) -> Variable:
        if (key := self.key(name)) not in self._seen:
            self._seen[key] = Variable.of(self.reading, key)
        return self._seen[key]

    def key(self, name: str) -> str:
        return self.reading.records.key(name)

    @property
    def names(self) -> list[str]:
        return list(self.reading.records.columns)


@dataclass(frozen=True)
class Split:
    """Both parts are in random order. `held_out_rows` are places in the table."""

    training: Labelled
    held_out: Labelled
    held_out_rows: Indices


@dataclass(frozen=True, eq=False)
class Problem:
    """The commonest answer is the first of `answers`."""

    target: Variable
    answers: Categories
    inputs: tuple[Variable, ...]
    # Those that we left out, not the user.
    dropped: tuple[Variable, ...]
    # The identifiers in which a value comes more than once, whether they are used or not.
    repeating: tuple[Variable, ...]

    @classmethod
    def of(cls, survey: Survey, settings: Settings) -> Self:
        if not settings.target:
            raise InputError("Choose the column that the model should predict.")
        unwanted = {survey.key(each) for each in (settings.target, *settings.left_out)}
        kept = {survey.key(each) for each in settings.kept}
        names = [each for each in survey.names if each not in unwanted]
        _check_cells(len(survey.reading.records), len(names) + 1)
        target, offered = survey[settings.target], [survey[each] for each in names]
        survey.reading.dialogue.require_answers("decimal", "dates")
        for each in (target, *offered):
            survey.reading.require_column(each.name, holds_numbers=each.is_amount)
        answers = _answers_in(target)
        dropped = [
            each
            for each in offered
            if each.obstacle or (each.is_likely_identifier and each.name not in kept)
        ]
        inputs = [each for each in offered if each not in dropped]
        identifiers = (survey[each] for each in survey.names if survey[each].is_likely_identifier)
        repeating = [each for each in identifiers if each.distinct < each.present]
        repeating.sort(key=lambda each: not each.names_a_person)
        problem = cls(target, answers, tuple(inputs), tuple(dropped), tuple(repeating))
        if not inputs:
            raise InputError(" ".join(["No column is left to learn from.", *problem.omissions()]))
        if (width := sum(each.width for each in inputs)) > limits.MOST_INPUTS:
            raise InputError(
                f"These columns hold {width:,} amounts and categories between them; the limit is "
                f"{limits.MOST_INPUTS:,}. Leave some out."
            )
        return problem

    @property
    def held_out_rows(self) -> int:
        return self.target.present // _ONE_HELD_OUT_IN

    @property
    def training_rows(self) -> int:
        return self.target.present - self.held_out_rows

    @property
    def people_have_several_rows(self) -> bool:
        return any(each.names_a_person for each in self.repeating)

    @property
    def commonest(self) -> str:
        return quoted(self.answers.names[0], 30)

    def split(self, random: np.random.Generator) -> Split:
        """Each answer is about as common among the rows held out as among the rest."""
        codes, columns = self.answers.codes, [each.encoded() for each in self.inputs]
        rows = random.permutation(np.flatnonzero(codes != MISSING))
        is_held_out = np.zeros(len(rows), np.bool_)
        by_answer = codes[rows].argsort(kind="stable")
        is_held_out[by_answer[_ONE_HELD_OUT_IN - 1 :: _ONE_HELD_OUT_IN]] = True
        training, held_out = (
            Labelled(
                Features.of(columns, each), codes[each].astype(np.intp), codes.max().item() + 1
            )
            for each in (rows[~is_held_out], rows[is_held_out])
        )
        return Split(training, held_out, rows[is_held_out])

    def omissions(self) -> Iterator[str]:
        for each in self.dropped:
            yield f"Left out {each.label}, which {each.objection}."

    def remarks(self) -> Iterator[str]:
        """On whatever is not used as it stands. They quote no cell."""
        yield from self.omissions()
        if rows := self.target.missing:
            yield f"Left out {counted(rows, 'row')} with no {self.target.label}."
        if gaps := [each for each in self.inputs if each.missing]:
            named = [f"{each.missing:,} in {each.label}" for each in gaps[:_COLUMNS_NAMED]]
            if rest := sum(each.missing for each in gaps[_COLUMNS_NAMED:]):
                named.append(f"{rest:,} elsewhere")
            total = f" ({self.missing_cells:,} in all)" if len(gaps) > 1 else ""
            yield (
                f"Missing cells{total}: {listed(named)}. "
                "Those rows are kept, and the model is told what is missing."
            )
        for each in self.inputs:
            if each.unreadable:
                cells = counted(each.unreadable, "cell")
                yield f"Taken as missing: {cells} of text in {each.label}."
            if not each.is_amount and each.distinct > limits.CATEGORIES_KEPT + 1:
                yield (
                    f"{each.label} has {each.distinct:,} categories. All but the "
                    f"{limits.CATEGORIES_KEPT} commonest count as one."
                )

    @property
    def missing_cells(self) -> int:
        return sum(each.missing for each in self.inputs)


def _check_cells(rows: int, columns: int) -> None:
    if rows * columns > limits.MOST_CELLS:
        raise InputError(
            f"{rows:,} rows of {columns} columns make {rows * columns:,} cells; the limit is "
            f"{limits.MOST_CELLS:,}. Leave out some columns, or use a random sample of the rows."
        )


def _answers_in(target: Variable) -> Categories:
    if target.present < limits.FEWEST_ROWS:
        raise InputError(
            f"Too few rows: {target.label} has a value in {target.present}, and a trial needs at "
            f"least {limits.FEWEST_ROWS} to train on some and test on the rest."
        )
    # Beyond the wider limit, merging spellings would be slow and could not help.
    answers = target.categories() if target.distinct <= limits.MOST_CATEGORIES else None
    if answers is None or len(answers.names) > limits.MOST_CLASSES:
        kind = "is free text with" if "free text" in target.obstacle else "has"
        advice = "Sort it into a few bands first" if target.is_amount else "Choose another column"
        raise InputError(
            f"{target.label} {kind} {target.distinct:,} different values. A trial predicts one of "
            f"2 to {limits.MOST_CLASSES} classes, such as yes or no. {advice}."
        )
    if len(answers.names) == 1:
        raise InputError(
            f"{target.label} has only one class: every row gives the same answer, so there is "
            "nothing to predict. Choose a column with two or more."
        )
    if (second := np.count_nonzero(answers.codes == 1)) < limits.FEWEST_OF_A_CLASS:
        raise InputError(
            f"Too few rows: the second commonest answer in {target.label} has {second}, and a "
            f"trial needs at least {limits.FEWEST_OF_A_CLASS}."
        )
    return answers
