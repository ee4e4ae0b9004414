"""Short ways to a release."""

from dataclasses import dataclass

import numpy as np

from epsilon_desk.ledger.entries import Details
from epsilon_desk.release.cells import PlacedRows
from epsilon_desk.release.drafts.draft import Draft
from epsilon_desk.release.drafts.measure import MeasureDraft
from epsilon_desk.release.measurement import exact_sums, measure
from epsilon_desk.release.noise import Noise
from epsilon_desk.release.rehearsal import seeded as rehearsal
from epsilon_desk.services import release as service
from epsilon_desk.tables.reading import Reading
from epsilon_desk.tables.totals import Contents
from tests.ledger.books import TESTER, TODAY, opened

FOUR_KINDS = ("mean", "sum", "count", "histogram")
BUDGET = opened(100).budget


@dataclass(frozen=True)
class SeededNoise(rehearsal.SeededNoise):
    """With less or more of it."""

    times: float = 1

    def drawn(self, kind, scale, secret):
        return super().drawn(kind, scale * self.times, secret)

    def picks(self, scores, scale, runs):
        return super().picks(scores, scale * self.times, runs)


def draft_for(*, by="team", groups="A,B", more=(), **choices):
    """With the first measure's and the first grouping's settings among the rest."""
    measure = {"column": "pay", "high": 100, "bins": "2"}
    measure |= {name: choices.pop(name) for name in MeasureDraft.fields() if name in choices}
    groupings = [{"column": by, "groups": groups}, *more]
    return Draft.checked({"measures": [measure], "groupings": groupings} | choices)


def noise_for(**choices):
    return Noise(draft_for(**choices).plan(BUDGET))


def seeded(**choices):
    return SeededNoise(noise_for(**choices).plan)


def placed(cells, values):
    """Rows that are each a person's only one, with no file to read."""
    cells = np.asarray(cells, np.int64)
    return PlacedRows((), cells, cells, {"pay": np.asarray(values, float)}, np.arange(len(cells)))


DECLARED = {
    "header_row": 1,
    "separator": ";",
    "encoding": "utf-8",
    "line_breaks": "end-rows",
    "totals": "leave-out",
    "skip_rows": "none",
    "last_row": "keep",
}


def reading_of(*lines):
    data = b"\n".join(each if isinstance(each, bytes) else each.encode() for each in lines)
    return Reading(b"who;team;pay\n" + data, DECLARED, Contents.PEOPLE)


def records_of(*lines):
    return reading_of(*lines).records


def used(noise, *lines):
    return PlacedRows.of(records_of(*lines), noise.plan).used(noise.plan.cap)


def steps(noise, *lines):
    return exact_sums(used(noise, *lines), noise)


def only_query(noise):
    (query,) = noise.plan.shares
    return query


def true_totals(noise, *lines):
    """Of each query, in rows."""
    exact = steps(noise, *lines)
    return [(exact[each] / noise.steps_of_a_row[each]).ravel().tolist() for each in exact]


def released(noise, *lines):
    return measure(PlacedRows.of(records_of(*lines), noise.plan), noise)


def release(ledger, budget, request_id, epsilon=0.5, actor=TESTER):
    plan = noise_for(statistics=["sum"], low=-100, epsilon=epsilon).plan
    rows, details = PlacedRows.of(records_of("Ann;A;50"), plan), Details(purpose="Pay", day=TODAY)
    return service.release(ledger, actor, budget, plan, rows, details, request_id)
