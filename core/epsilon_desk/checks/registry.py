"""The only list of checks. The menu, the overview, reports and documents follow its order."""

from typing import Any

from epsilon_desk.checks.check import Check
from epsilon_desk.checks.claims.check import CLAIM
from epsilon_desk.checks.defenses.check import DEFENSES
from epsilon_desk.checks.frontier.check import FRONTIER
from epsilon_desk.checks.risk.check import RISK
from epsilon_desk.checks.scaling.check import SCALING
from epsilon_desk.checks.techniques.check import TECHNIQUES
from epsilon_desk.checks.timeline.check import TIMELINE
from epsilon_desk.checks.training.check import TRAINING

CHECKS: tuple[Check[Any], ...] = (
    SCALING,
    FRONTIER,
    DEFENSES,
    TIMELINE,
    TRAINING,
    RISK,
    CLAIM,
    TECHNIQUES,
)
