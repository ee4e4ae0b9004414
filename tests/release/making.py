"""Short ways to a release."""

from epsilon_desk.ledger.entries import Details
from epsilon_desk.release.cells import PlacedRows
from epsilon_desk.release.draft import Draft
from epsilon_desk.release.measurement import exact_totals, measure
from epsilon_desk.release.noise import Noise
from epsilon_desk.services import release as service
from epsilon_desk.tables.reading import Reading
from epsilon_desk.tables.totals import Contents
from tests.ledger.books import TESTER, TODAY, opened

FOUR_KINDS = ("mean", "sum", "count", "histogram")
BUDGET = opened(100).budget


def noise_for(**choices):
    usual = {"column": "pay", "high": 100, "by": "team", "groups": "A,B", "bins": "2"}
    return Noise.for_plan(Draft.checked(usual | choices).plan(BUDGET))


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


def steps(noise, *lines):
    return exact_totals(PlacedRows.of(records_of(*lines), noise.plan), noise)


def only_total(noise):
    (total,) = noise.plan.shares
    return total


def true_figures(noise, *lines):
    """By the name of each total, in its own unit."""
    exact = steps(noise, *lines)
    return {total.name: (exact[total] * noise.step(total)).tolist() for total in exact}


def released(noise, *lines):
    return measure(PlacedRows.of(records_of(*lines), noise.plan), noise)


def release(ledger, budget, request_id, epsilon=0.5, actor=TESTER):
    plan = noise_for(statistics=["sum"], low=-100, epsilon=epsilon).plan
    rows, details = PlacedRows.of(records_of("Ann;A;50"), plan), Details(purpose="Pay", day=TODAY)
    return service.release(ledger, actor, budget, plan, rows, details, request_id)
