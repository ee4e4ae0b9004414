"""The risk page's verdict, workings and figures."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from epsilon_desk.checks.risk import calibration, sentences
from epsilon_desk.checks.risk.case import Case
from epsilon_desk.checks.risk.fixes import fixes
from epsilon_desk.checks.risk.model import RiskResult
from epsilon_desk.checks.risk.protection import MODERATE_ABOVE, STRONG_FROM, Protection
from epsilon_desk.checks.scaling.inputs import Aggregate
from epsilon_desk.checks.training.explanation import SAMPLING
from epsilon_desk.foundation.figures import Basis, Figure, allowance, cost, round_up
from epsilon_desk.foundation.findings import Findings, Highlight, Source, Status, Verdict
from epsilon_desk.foundation.guarantee import (
    CONTINUOUS_LAPLACE,
    WEAK_EPSILON,
    tempered,
    weakness_caution,
)
from epsilon_desk.foundation.lazy import LazyTuple
from epsilon_desk.foundation.noise_kind import NoiseKind
from epsilon_desk.foundation.wording import counted, number, people, up
from epsilon_desk.published import papers

_ASSUMPTIONS = (
    "Every figure is a worst case: the attacker knows all the other records and uses the best "
    "possible method. Real attacks usually succeed less often.",
    "What can be inferred about a person from other people's data is not limited by ε. It counts "
    "as guessing alone.",
    f"The bands are a convention, not a legal test: below {STRONG_FROM} very strong, up to "
    f"{MODERATE_ABOVE} strong, up to {WEAK_EPSILON} moderate, and above that weak.",
    "Nothing else is released from the same data, and the noise is added correctly.",
)
_REGISTRY = Source(
    "OpenDP, registry of differential privacy deployments",
    "https://github.com/opendp/deployments-registry-data",
)


def explain(result: RiskResult) -> Findings:
    return Findings(
        verdict=tempered(_verdict(result.case), round_up(result.case.person.epsilon)),
        highlights=tuple(_highlights(result)),
        fixes=LazyTuple(fixes, result),
        cautions=(*_cautions(result.case), *_if_loose(result)),
        steps=LazyTuple(_steps, result),
        assumptions=tuple(_assumptions(result.case)),
        sources=(papers.TRADE_OFF, papers.RECONSTRUCTION, papers.OPTIMAL_COMPOSITION, _REGISTRY),
        figures=LazyTuple(_figures, result),
    )


def _verdict(case: Case) -> Verdict:
    if case.person.is_void:
        cause = next(sentences.about_the_year(case))
        return Verdict(Status.FAIL, "No guarantee for a person", cause)
    sentence = f"{sentences.at_worst(case)} You accept {number(case.inputs.accepted)}."
    if not case.is_accepted:
        return Verdict(Status.FAIL, "More than you accept", sentence)
    if case.has_large_delta:
        return Verdict(Status.MARGINAL, "Within your limit, but δ is too large", sentence)
    return Verdict(Status.PASS, "Within what you accept", sentence)


def _highlights(result: RiskResult) -> Iterator[Highlight]:
    case, person = result.case, result.case.person
    whom = sentences.whom(case)
    if person.is_void:
        note = f"no guarantee for {whom}"
    else:
        note = f"ε = {up(person.epsilon)} for {whom}; a convention, not your limit"
    yield Highlight("Strength band", person.band.capitalize(), note)
    yield Highlight("Attacker's advantage", f"{up(result.advantage)}%", "at most; 0% is guessing")
    alarms = f"at most, at {number(case.inputs.false_alarms)}% false alarms"
    yield Highlight("Members caught", f"{up(result.caught)}%", alarms)
    if case.inputs.subject != "training":
        highest = number(result.highest_epsilon) if result.highest_epsilon else "None"
        yield Highlight("Highest ε you can allow", highest, "for the risk you accept")
    else:
        needed = number(result.with_noise_needed.noises[0]) if result.with_noise_needed else "None"
        yield Highlight("Noise multiplier needed", needed, "for the risk you accept")


def _if_loose(result: RiskResult) -> Iterator[str]:
    if not calibration.is_tight(result.case, result.with_noise_needed):
        yield "These figures come from a looser bound, to save time. The true risk may be lower."


def _cautions(case: Case) -> Iterator[str]:
    person, inputs = case.person, case.inputs
    if person.is_void:
        return
    if case.has_large_delta:
        derived = f" for {sentences.whom(case)}" if person.delta != case.delta else ""
        yield (
            f"δ = {up(person.delta)}{derived} is too large for {people(case.people)}: it would "
            "allow some records to be given away whole. It should be far below 1 ÷ people."
        )
    if case.is_accepted:
        yield from weakness_caution(round_up(person.epsilon))
    if inputs.accepted <= case.attack.baseline and not case.is_accepted:
        yield "You accept no more than guessing alone achieves. No useful release can meet that."
    if inputs.has_unexplained_delta:
        yield (
            "Laplace noise alone needs no δ, so something more was done, and only ε and δ are "
            "used here. If it was plain Laplace noise, set its δ to 0."
        )
    rows = case.scaling.rows_per_person
    if inputs.subject == "training" and case.contribution and case.contribution.units < rows:
        yield (
            f"This is for one training record, but on the scaling wall a person has {number(rows)} "
            "rows. If all are trained on, set who is protected to one record to see their risk."
        )
    if inputs.subject == "figure" and case.scaling.statistic == Aggregate.MEAN:
        yield (
            "The scaling wall's mean takes the group's members as public. It hides their values, "
            "so read “in the data” as a choice between two values."
        )


def _steps(result: RiskResult) -> Iterator[str]:
    case = result.case
    yield f"The guarantee is {sentences.promise(case.stated)}. {sentences.about_tightness(case)}"
    yield from sentences.about_the_year(case)
    yield (
        "An attacker who flags more of the people in the data must also flag more outsiders. The "
        f"guarantee keeps the gap within {up(result.advantage)} in 100, the advantage. Among "
        "people of whom half are in the data, they are right 50 times in 100 plus half of that: "
        f"{up(case.person.right_at_even_odds())}."
    )
    is_unasked = case.inputs.is_an_unasked_aside
    if not is_unasked("guessable"):
        yield (
            "The same limit holds for working out a record, with lucky guesses in place of false "
            f"alarms: {number(case.inputs.guessable)} in 100 can become {up(result.reconstructed)}."
        )
    if not is_unasked("belief"):
        yield sentences.about_belief(result)
    if not is_unasked("family_size"):
        yield sentences.about_family(case)
    if case.has_own_figure:
        yield f"Which ε meets both risk and error? {sentences.about_window(result)}"


def _assumptions(case: Case) -> Iterator[str]:
    yield from _ASSUMPTIONS
    if case.inputs.subject == "training":
        yield SAMPLING
    if case.inputs.covers != "everything":
        yield "Each day's release has fresh noise. A second year costs as much again."
    elif case.inputs.subject == "training" and case.contribution:
        yield f"Each person has at most {counted(case.contribution.units, 'training record')}."
    elif case.inputs.subject == "typed":
        yield "The ε that was typed in covers all of one person's data."
    if case.noise == NoiseKind.LAPLACE:
        yield CONTINUOUS_LAPLACE
    if case.protects_households:
        yield "The scenario protects whole households, and a person is given the household's risk."


def _figures(result: RiskResult) -> Iterator[Figure]:
    case, standing = result.case, result.standing
    yield from case.inputs.figures()
    yield cost("epsilon", case.stated.epsilon)
    yield cost("delta", case.stated.delta)
    yield from _promised(case.person, "for a person")
    yield from _promised(case.added_up, "for a person (added up)")
    no_family = case.inputs.is_example("family_size")
    yield from _asides(_promised(case.family, "for the family"), are_examples=no_family)
    yield Figure("strength band", case.person.band)
    yield Figure("delta is too large", "yes" if case.has_large_delta else "no")
    yield Figure("success with no release", case.attack.baseline, "%", Basis.ASSUMED)
    yield cost("success at worst", case.success, "%")
    against_a_family = cost("success against the family", case.attack.success(case.family), "%")
    yield replace(against_a_family, is_example=no_family)
    yield cost("advantage", result.advantage / 100)
    yield cost("right about membership", case.person.right_at_even_odds(), "%")
    yield cost("members caught", result.caught, "%")
    yield cost("records reconstructed", result.reconstructed, "%")
    yield cost("belief afterwards", result.belief, "%")
    yield allowance("highest epsilon within the risk", result.highest_epsilon)
    needed = result.with_noise_needed
    yield Figure("noise multiplier needed", needed.noises[0] if needed else None)
    yield from _asides(_range(result), are_examples=not case.has_own_figure)
    yield Figure("among deployments", sentences.about_standing(result))
    for each in standing.peers.deployments if standing else ():
        item = f"deployment {each.organisation}, {each.product}"
        yield Figure(f"{item}: epsilon", each.epsilon, basis=Basis.PUBLISHED)
        yield Figure(f"{item}: source", each.source.url, basis=Basis.PUBLISHED)


def _promised(protection: Protection, whom: str) -> Iterator[Figure]:
    yield cost(f"epsilon {whom}", None if protection.is_void else protection.epsilon)
    yield cost(f"delta {whom}", None if protection.is_void else protection.delta)


def _range(result: RiskResult) -> Iterator[Figure]:
    case, window = result.case, result.window
    yield Figure("range is open", "yes" if window.is_open else "no")
    yield cost("range: lowest epsilon", window.lowest)
    yield allowance("range: highest epsilon", window.highest)
    yield Figure("range: people needed", window.people_needed, "people")
    yield cost("range: error to accept", window.error_to_accept, case.scaling.judged_unit)
    yield cost("range: risk to accept", window.risk_to_accept, "%")


def _asides(figures: Iterable[Figure], *, are_examples: bool) -> Iterator[Figure]:
    return (replace(figure, is_example=are_examples) for figure in figures)
