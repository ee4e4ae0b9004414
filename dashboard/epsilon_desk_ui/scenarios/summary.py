"""A scenario in two lines."""

from epsilon_desk.foundation.wording import listed, number, sentence_case
from epsilon_desk.scenarios.own_work import guarantee_in_use
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk_ui.framework import markup
from epsilon_desk_ui.framework.escaping import Markup


def summary(scenario: Scenario) -> Markup:
    if not scenario.checks:
        return markup.titled(scenario.name, "None of your questions yet.")
    about = sentence_case(listed([check.section for check in scenario.checks]))
    promise = scenario.guarantee
    if "epsilon" in guarantee_in_use(scenario, scenario.checks) and not promise.is_example(
        "epsilon"
    ):
        about += f", at ε\xa0=\xa0{number(promise.epsilon)}"
    return markup.titled(scenario.name, f"{about}.")
