"""Real deployments, one table for each unit and period."""

import math

from epsilon_desk.checks.risk.peers import Standing
from epsilon_desk.foundation.wording import number, sentence_case, up
from epsilon_desk.published.catalogue import DEPLOYMENTS, Deployment, Peers
from epsilon_desk_ui.framework import markup
from epsilon_desk_ui.framework.escaping import Markup

_HEADER = ("Deployment", "ε", "δ", "Source")


def deployment_tables(standing: Standing | None) -> Markup:
    """The user's own group comes first. Those with no peer share a table, in order of name."""
    groups = [each for each in DEPLOYMENTS.values() if len(each.deployments) > 1]
    groups.sort(key=lambda peers: not standing or peers != standing.peers)
    alone = [each for each in DEPLOYMENTS.values() if len(each.deployments) == 1]
    alone.sort(key=lambda peers: _name(peers.deployments[0]))
    rows = []
    for peers in alone:
        name, *figures = _row(peers.deployments[0])
        rows.append([name, _terms(peers), *figures])
    return markup.joined(
        (
            *(_group(peers, standing) for peers in groups),
            markup.section("Each in a class of its own", "These are not ranked."),
            markup.table((_HEADER[0], "Protects", *_HEADER[1:]), rows, numeric=(2, 3)),
        )
    )


def _group(peers: Peers, standing: Standing | None) -> Markup:
    rows, own = [_row(each) for each in peers.deployments], []
    if standing and standing.peers == peers:
        yours = standing.own
        own = [sum((each.epsilon or math.inf) <= yours.epsilon for each in peers.deployments)]
        rows.insert(own[0], ["Yours", up(yours.epsilon), up(yours.delta), "This page"])
    return markup.section(_terms(peers)) + markup.table(_HEADER, rows, numeric=(1, 2), own=own)


def _terms(peers: Peers) -> str:
    local = "; noise added on the device" if peers.is_local else ""
    return sentence_case(f"{peers.unit}, {peers.period}{local}")


def _name(deployment: Deployment) -> str:
    year = f" ({deployment.year})" if deployment.year else ""
    return f"{deployment.organisation}: {deployment.product}{year}"


def _row(deployment: Deployment) -> list[markup.Cell]:
    epsilon, delta, rho = deployment.epsilon, deployment.delta, deployment.rho
    return [
        f"{_name(deployment)}. {deployment.note}" if deployment.note else _name(deployment),
        number(epsilon) if epsilon else f"none given; ρ\xa0=\xa0{number(rho or 0)}",
        number(delta) if delta else "—",
        deployment.source,
    ]
