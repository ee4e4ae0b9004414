"""What would bring the risk within the limit, and what would open a range of ε.

Accepting more risk is the officer's to decide, and is never offered.
"""

from collections.abc import Iterator

from epsilon_desk.checks.risk import calibration
from epsilon_desk.checks.risk.case import Case
from epsilon_desk.checks.risk.model import RiskResult
from epsilon_desk.checks.training.explanation import more_noise
from epsilon_desk.foundation.figures import exact
from epsilon_desk.foundation.findings import Fix, offer
from epsilon_desk.foundation.guarantee import safe_delta
from epsilon_desk.foundation.wording import amount, listed, number, people


def fixes(result: RiskResult) -> Iterator[Fix]:
    """Each is tried first, since ε and δ both enter the risk and the δ for a person."""
    for fix in _candidates(result):
        changed = result.case.with_part(fix.inputs)
        if changed.is_accepted and not changed.has_large_delta:
            yield fix


def openers(result: RiskResult) -> Iterator[Fix]:
    case, window = result.case, result.window
    scaling, candidates = case.scaling, []
    if needed := window.people_needed:
        candidates += offer(f"Gather {people(needed)}", scaling, people=needed)
    if error := window.error_to_accept:
        label = f"Accept an error of {amount(number(error), scaling.judged_unit)}"
        candidates += offer(label, scaling, **{scaling.acceptable_field: error})
    return (fix for fix in candidates if calibration.window_of(case.with_part(fix.inputs)).is_open)


def _candidates(result: RiskResult) -> Iterator[Fix]:
    case = result.case
    lowered: dict[str, float] = {}
    if not case.is_accepted:
        if result.highest_epsilon:
            lowered["epsilon"] = result.highest_epsilon
        if result.with_noise_needed:
            yield from more_noise(case.training, result.with_noise_needed)
    safer = _lowering(case, lowered)
    trial = case.with_part(safer[0].inputs) if safer else case
    if trial.has_large_delta:
        growth = exact(trial.person.delta) / exact(trial.delta)
        safer = _lowering(case, lowered | {"delta": safe_delta(round(trial.people * growth))})
    yield from safer


def _lowering(case: Case, values: dict[str, float]) -> list[Fix]:
    if not values:
        return []
    symbols = {"epsilon": "ε", "delta": "δ"}
    label = "Lower " + listed([f"{symbols[name]} to {number(to)}" for name, to in values.items()])
    if case.inputs.subject == "typed":
        return offer(label, case.inputs, **{f"typed_{name}": to for name, to in values.items()})
    return offer(label, case.guarantee, **values)
