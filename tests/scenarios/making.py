"""Scenarios as an officer leaves them."""

from epsilon_desk.checks.registry import CHECKS
from epsilon_desk.scenarios import own_work
from epsilon_desk.scenarios.scenario import Scenario


def typed_on(check, changes, start=None):
    """After these entries on the check's page."""
    scenario = start or Scenario()
    for path, value in changes.items():
        scenario = own_work.entered(scenario, path, value, check)
    return scenario


def answering(*checks, changes=None):
    """With these checks, or else all, and their values unconfirmed but for the `changes`."""
    sections = [check.section for check in checks or CHECKS]
    return Scenario().edited({"own.checks": sections, **(changes or {})})


def signable(*checks, changes=None):
    return own_work.confirmed(answering(*checks, changes=changes), checks or CHECKS)
