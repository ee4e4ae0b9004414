"""Where the risk that was judged is smaller than that of the whole scenario."""

from dataclasses import replace

from epsilon_desk.checks.risk.case import Case
from epsilon_desk.checks.risk.sentences import in_100
from epsilon_desk.checks.timeline.model import TimelineResult
from epsilon_desk.foundation.findings import Findings, Status, Verdict
from epsilon_desk.foundation.wording import number, up


def risk_of_the_plan(case: Case, plan: TimelineResult) -> tuple[str, str]:
    """The ε that the timeline spends, and how often in 100 the attack is then right at worst."""
    units = case.units_of_a_person(case.guarantee.unit)
    success = case.attack.success_after(plan.spent_at_most, plan.chosen.delta_of_budget, units)
    return up(plan.spent_at_most, plan.inputs.budget), in_100(success)


def with_caveats(findings: Findings, case: Case, plan: TimelineResult | None) -> Findings:
    """One use is no pass if the officer's whole budget carries more risk than she accepts."""
    verdict, cautions = findings.verdict, [*findings.cautions, *risk_of_something_else(case)]
    if plan:
        epsilon, right = risk_of_the_plan(case, plan)
        if float(right) > case.success:
            cautions.append(
                f"Against the timeline's total of ε = {epsilon}, they are right up to {right} "
                "times in 100."
            )
        if verdict.status is Status.PASS and float(right) > case.inputs.accepted:
            label = "Within your limit once, but not over the whole budget"
            verdict = Verdict(Status.MARGINAL, label, verdict.sentence)
    return replace(findings, verdict=verdict, cautions=tuple(cautions))


def risk_of_something_else(case: Case) -> list[str]:
    own = case.guarantee.epsilon
    if case.is_scenarios_own or case.guarantee.is_example("epsilon") or case.stated.epsilon >= own:
        return []
    judged = "the training run's" if case.inputs.subject == "training" else "a typed-in"
    return [
        f"The risk is that of {judged} ε = {up(case.stated.epsilon)}. Anything released at the "
        f"scenario's ε = {number(own)} carries more."
    ]
