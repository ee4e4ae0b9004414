"""Where an ε stands among real deployments with the same unit and period, and only those."""

from dataclasses import dataclass

from epsilon_desk.checks.risk.case import Case
from epsilon_desk.checks.risk.protection import Contribution, Protection
from epsilon_desk.published.catalogue import DEPLOYMENTS, Peers


@dataclass(frozen=True)
class Standing:
    peers: Peers
    own: Protection

    @property
    def epsilons(self) -> list[float]:
        return [each.epsilon for each in self.peers.deployments if each.epsilon is not None]

    @property
    def lower(self) -> int:
        return sum(each < self.own.epsilon for each in self.epsilons)

    @property
    def higher(self) -> int:
        return sum(each > self.own.epsilon for each in self.epsilons)


def standing_of(case: Case) -> Standing | None:
    """None for a household or an event: no deployment protects one, and no two events are alike."""
    inputs, contribution = case.inputs, case.contribution
    if contribution is None or inputs.covers == "event" or case.protects_households:
        return None
    once = "person-model" if inputs.subject == "training" else "person-release"
    own = case.stated.over(Contribution(contribution.units))
    peers = DEPLOYMENTS["person-day" if inputs.covers == "day" else once]
    return None if own.is_void else Standing(peers, own)
