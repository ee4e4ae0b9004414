"""How well a model serves each group of the rows held out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from fractions import Fraction
from itertools import pairwise
from typing import Self

import numpy as np

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.wording import number, short_day
from epsilon_desk.trials.problem import Split, Survey
from epsilon_desk.trials.scores import Score, Scores
from epsilon_desk.trials.sweep import Measurement
from epsilon_desk.trials.variables import MISSING, Categories, Variable

# With fewer held-out rows, a group's accuracy says more about luck than about the model.
FEWEST_TO_JUDGE = 30
_MOST_GROUPS = 20
_QUARTERS = (0.25, 0.5, 0.75)
_OFTEN_COMPARED = re.compile(r"race|ethnicity|ethnic group|sex|gender")


@dataclass(frozen=True)
class GroupScores:
    name: str
    private: Scores
    baseline: Scores

    @property
    def rows(self) -> int:
        return self.private.rows

    @property
    def can_be_judged(self) -> bool:
        return self.rows >= FEWEST_TO_JUDGE

    @property
    def lost(self) -> Fraction:
        """The accuracy that privacy costs it."""
        return self.baseline.accuracy - self.private.accuracy


@dataclass(frozen=True)
class Breakdown:
    column: Variable
    groups: Sequence[GroupScores]

    @classmethod
    def of(
        cls, column: Variable, split: Split, private: Measurement, baseline: Measurement
    ) -> Self:
        found, held_out = _grouped(column), split.held_out
        codes, names = found.codes[split.held_out_rows], (*found.names, "(missing)")
        codes = np.where(codes == MISSING, len(found.names), codes)
        members = {int(code): np.flatnonzero(codes == code) for code in np.unique(codes)}

        def scores(measurement: Measurement) -> list[Scores]:
            chances = (each.log_chances(held_out.features) for each in measurement.models)
            runs = [
                [Score.of(run[:, rows], held_out.labels[rows]) for rows in members.values()]
                for run in chances
            ]
            return [Scores(each) for each in zip(*runs, strict=True)]

        both = zip(members, scores(private), scores(baseline), strict=True)
        return cls(column, [GroupScores(names[code], ours, theirs) for code, ours, theirs in both])

    @property
    def _judged(self) -> list[GroupScores]:
        judged = [each for each in self.groups if each.can_be_judged]
        return judged if len(judged) > 1 else []

    @property
    def worst_served(self) -> GroupScores | None:
        return min(self._judged, key=lambda each: each.private.accuracy, default=None)

    @property
    def hardest_hit(self) -> GroupScores | None:
        losers = (each for each in self._judged if each.lost > 0)
        return max(losers, key=lambda each: each.lost, default=None)


def grouping_column(survey: Survey, by: str | None, target: Variable) -> Variable | None:
    """The column that `by` names. For None, one by which fairness is often judged, if any."""
    if by is None:
        usual = (survey[each] for each in survey.names if _OFTEN_COMPARED.fullmatch(each))
        return next((each for each in usual if each is not target and not each.objection), None)
    if by and (column := survey[by]).objection:
        raise InputError(f"Groups cannot be compared by {column.label}: it {column.objection}.")
    return survey[by] if by else None


def _grouped(column: Variable) -> Categories:
    """Its values, with the rarest pooled. Many amounts are cut into quarters."""
    if column.is_amount and column.distinct > _MOST_GROUPS:
        return _in_quarters(column)
    found = column.categories()
    if len(found.names) <= _MOST_GROUPS:
        return found
    return Categories(
        (*found.names[:_MOST_GROUPS], "(all others)"), found.codes.clip(max=_MOST_GROUPS)
    )


def _in_quarters(column: Variable) -> Categories:
    amounts = column.amounts()
    edges = np.unique(np.nanquantile(amounts, _QUARTERS, method="lower"))
    shown = [
        short_day(datetime(1970, 1, 1) + timedelta(microseconds=each))
        if column.is_date
        else number(each)
        for each in edges.tolist()
    ]
    between = (f"Over {low}, up to {high}" for low, high in pairwise(shown))
    codes = np.where(np.isnan(amounts), MISSING, edges.searchsorted(amounts)).astype(np.int16)
    return Categories((f"Up to {shown[0]}", *between, f"Over {shown[-1]}"), codes)
