from datetime import date

from epsilon_desk.checks.timeline.check import TIMELINE
from epsilon_desk.scenarios.examples import EXAMPLES
from epsilon_desk.scenarios.from_ledger import with_budget
from epsilon_desk.scenarios.own_work import confirmed
from epsilon_desk.scenarios.to_ledger import planned_requests, planned_terms, unrecorded
from tests.ledger.books import TODAY, YEAR, opened, plan, spend

PLAN = confirmed(EXAMPLES[2], [TIMELINE])


def prices(offers):
    return [(each.inputs.epsilon, each.inputs.delta) for each in offers]


def test_what_the_ledger_lacks_is_offered_until_it_is_recorded():
    assert prices(unrecorded(PLAN, opened(10))) == [(4.2, 3e-7)]
    assert prices(unrecorded(PLAN, spend(opened(10), 4, delta=1e-7))) == [(0.2, 2e-7)]
    assert unrecorded(PLAN, spend(opened(10), 4.2)) == []
    assert unrecorded(PLAN, opened(9)) == []


def test_scheduled_spends_and_the_training_run_are_offered():
    both = PLAN.edited(
        {"timeline.training_repeats": "once", "timeline.scheduled.0.name": "Planned for Q3"}
    )
    run, scheduled = planned_requests(both, opened(10))
    assert (run.inputs.kind, prices([scheduled])) == ("training", [(1.4, 1e-7)])


def test_only_her_own_plan_reaches_the_ledger():
    assert planned_requests(EXAMPLES[2], opened(10)) == unrecorded(EXAMPLES[2], opened(10)) == []
    assert planned_terms(EXAMPLES[2], TODAY) == {}
    for changes, first, last in (
        ({}, "2027-01-01", "2027-12-31"),
        ({"timeline.epsilon_already_spent": 0}, "2027-04-01", "2027-12-31"),
        (
            {"timeline.epsilon_already_spent": 0, "timeline.starts_on": None},
            "2027-03-30",
            "2027-12-29",
        ),
    ):
        terms = planned_terms(PLAN.edited(changes), date(2027, 3, 30))
        assert [str(terms[each]) for each in ("epsilon", "starts_on", "ends_on")] == [
            "10.0",
            first,
            last,
        ]
    queries, _ = planned_requests(PLAN.edited({"timeline.queries_per_day": 2}), opened(10))
    assert (queries.inputs.count, queries.inputs.epsilon) == (550, 0.01)


def test_an_epsilon_for_a_record_is_not_offered_to_a_budget_for_people():
    per_record = PLAN.edited({"guarantee.unit": "record"})
    assert unrecorded(per_record, opened(10)) == planned_requests(per_record, opened(10)) == []


def test_nothing_that_came_from_the_ledger_is_offered_back():
    book = plan(spend(opened(10, **YEAR), 1 / 3), 1)
    scenario = with_budget(PLAN, book, TODAY)
    assert len(scenario.timeline.scheduled) == 2
    assert unrecorded(scenario, book) == planned_requests(scenario, book) == []


def test_spends_that_come_several_at_a_time_are_offered_together():
    (offered,) = planned_requests(PLAN.edited({"timeline.scheduled.0.how_many": 3}), opened(10))
    assert (offered.label[:4], prices([offered])) == ("3 × ", [(4.2, 3e-7)])
