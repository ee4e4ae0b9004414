"""A scenario in two lines."""

from markupsafe import Markup

from epsilon_desk.foundation.wording import number
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk_ui.framework import markup


def summary(scenario: Scenario) -> Markup:
    promise = scenario.guarantee
    terms = f"ε = {number(promise.epsilon)} for each {promise.unit}"
    return markup.titled(scenario.name, f"{terms}, δ\xa0=\xa0{number(promise.delta)}")
