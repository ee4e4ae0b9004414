"""Ready-made scenarios. The organisations and their numbers are made up."""

from collections.abc import Mapping
from typing import Any

from epsilon_desk.checks.check import Check
from epsilon_desk.checks.claims.check import CLAIM
from epsilon_desk.checks.frontier.check import FRONTIER
from epsilon_desk.checks.registry import CHECKS
from epsilon_desk.checks.risk.check import RISK
from epsilon_desk.checks.scaling.check import SCALING
from epsilon_desk.checks.scaling.inputs import Aggregate
from epsilon_desk.checks.timeline.check import TIMELINE
from epsilon_desk.checks.timeline.inputs import ScheduledSpend, TimelineInputs
from epsilon_desk.foundation.confirmable import Confirmable
from epsilon_desk.scenarios.scenario import Scenario


def _example(changes: Mapping[str, object], *checks: Check[Any]) -> Scenario:
    """None of its values is the officer's until she says so."""
    start = Scenario(timeline=TimelineInputs())
    scenario = start.edited({**changes, "own.checks": [each.section for each in checks]})
    for _, part in scenario:
        if isinstance(part, Confirmable):
            scenario = scenario.with_part(part.as_example())
    return scenario


EVERY_CHECK = _example({"own.reports_everything": True}, *CHECKS)
EXAMPLES = (
    _example(
        {
            "name": "A plan that works",
            "notes": "A made-up employer: large groups, a pretrained model, a few queries a day.",
            "scaling.people": 5000,
            "scaling.groups": [
                {"name": "Engineering", "people": 2400},
                {"name": "Customer service", "people": 5000},
            ],
            "frontier.series": "cifar10-wrn-pretrained",
            "frontier.compare_with": ["cifar10-wrn-scratch"],
            "frontier.required_accuracy": 90,
            "defenses.target": 650,
            "defenses.layers.0.on": False,
            "defenses.layers.4.on": True,
            "defenses.layers.4.required": True,
            "timeline.budget": 1.5,
            "timeline.epsilon_per_query": 0.01,
            "timeline.queries_per_day": 2,
            "timeline.method": "optimal",
            "timeline.training_repeats": "once",
            "training.noise_multiplier": 2.1,
            "risk.accepted_membership": 82,
            "techniques.people": 5000,
        },
        *(check for check in CHECKS if check is not CLAIM),
    ),
    _example(
        {
            "name": "A small clinic",
            "notes": "A made-up clinic: patient counts for small wards, and an X-ray model.",
            "guarantee.epsilon": 0.5,
            "scaling.statistic": Aggregate.COUNT,
            "scaling.people": 25,
            "scaling.acceptable_share": 5,
            "scaling.groups": [
                {"name": "Rare diseases", "people": 3},
                {"name": "Maternity", "people": 25},
                {"name": "Outpatients", "people": 640},
            ],
            "frontier.series": "chexpert-nfnet-pretrained",
            "frontier.compare_with": ["chexpert-scatternet-cnn"],
            "frontier.required_accuracy": 87,
            "defenses.target": 500,
            "defenses.layers.4.on": True,
            "timeline.budget": 3,
            "timeline.epsilon_per_query": 0.05,
            "timeline.queries_per_day": 2,
            "training.records": 4000,
            "training.batch_size": 200,
            "training.epochs": 20,
            "training.noise_multiplier": 4,
            "risk.attack": "reconstruction",
            "techniques.hidden_from": ["provider"],
            "techniques.people": 25,
        },
        SCALING,
        FRONTIER,
        RISK,
    ),
    _example(
        {
            "name": "Monthly retraining",
            "notes": "A made-up team has spent 4.2 of 10 by March and wants to retrain monthly.",
            "guarantee.epsilon": 1.4,
            "timeline.queries_per_day": 0,
            "timeline.epsilon_already_spent": 4.2,
            "timeline.delta_already_spent": 3e-7,
            "timeline.starts_on": "2027-04-01",
            "timeline.horizon": 275,
            "timeline.scheduled": [
                ScheduledSpend(
                    name="Retraining",
                    epsilon=1.4,
                    delta=1e-7,
                    repeats="monthly",
                    unconfirmed=("epsilon", "delta"),
                )
            ],
            "training.noise_multiplier": 2,
        },
        TIMELINE,
    ),
)
