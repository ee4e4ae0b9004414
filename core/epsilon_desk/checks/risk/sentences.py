"""The risk page's findings as sentences, for its verdict, its folds and its report."""

from collections.abc import Iterator

from epsilon_desk.checks.risk.case import Attack, Case
from epsilon_desk.checks.risk.inputs import LOWEST_EPSILON
from epsilon_desk.checks.risk.model import RiskResult
from epsilon_desk.checks.risk.protection import Protection
from epsilon_desk.foundation.figures import Real
from epsilon_desk.foundation.wording import amount, counted, number, people, up

WORST_CASE = (
    "These are limits, not forecasts: they hold against an attacker who knows every other record. "
    "Real attacks usually succeed less often. Every figure is rounded up."
)
ABOUT_DEPLOYMENTS = (
    "An ε can be compared only with one that protects the same unit over the same period, so each "
    "group stands alone. Others' choices are no standard: their δ, data and attackers differ from "
    "yours. Most rows come from OpenDP's registry, which has not finished reviewing them."
)
AIMS = {
    "membership": "tell whether a person is in the data",
    "reconstruction": "work out what a person's record says",
}
_FEW_ALARMS = "The same, with few false alarms"
_RECONSTRUCTION = "Model inversion and reconstruction"


def in_100(chance: Real, limit: float | None = None) -> str:
    return up(chance, limit, digits=2)


def success_text(case: Case) -> str:
    return in_100(case.success, case.inputs.accepted)


def how_often(attack: Attack, right: str) -> str:
    """To follow "at worst"."""
    return (
        f"an attacker trying to {AIMS[attack.kind]} is right {right} times in 100, "
        f"against {number(attack.baseline)} with no release."
    )


def at_worst(case: Case) -> str:
    start = "At worst" if case.inputs.covers == "everything" else "After a year, at worst"
    return f"{start}, {how_often(case.attack, success_text(case))}"


def promise(protection: Protection) -> str:
    delta = f"δ = {up(protection.delta)}" if protection.delta else "no δ"
    return f"ε = {up(protection.epsilon)} with {delta}"


def whom(case: Case) -> str:
    return "a person" if case.inputs.covers == "everything" else "a person over a year"


def out_of_100(result: RiskResult) -> Iterator[tuple[str, str]]:
    """Each attack's name, and what it can achieve beside what it could with no release.

    Before them comes the ε that they rest on, unless that is the stated one.
    """
    case, inputs = result.case, result.case.inputs
    if year := " ".join(about_the_year(case)):
        yield f"The ε for {whom(case)}", year
    limits = {inputs.attack: inputs.accepted}
    right = in_100(case.person.right_at_even_odds(), limits.get("membership"))
    alarms = number(inputs.false_alarms)
    yield (
        "Membership inference",
        f"Asked which of 100 people are in the data, when half are, an attacker gets at most "
        f"{right} right. With no release: 50.",
    )
    yield (
        _FEW_ALARMS,
        f"An attacker who wrongly flags only {alarms} in 100 outsiders can catch at most "
        f"{in_100(result.caught)} in 100 of the people in the data. With no release: {alarms}.",
    )
    rebuilt = in_100(result.reconstructed, limits.get("reconstruction"))
    yield (
        _RECONSTRUCTION,
        f"Of 100 tries at working out what a person's record says, at most {rebuilt} succeed. "
        f"With no release: {number(inputs.guessable)}.",
    )


def her_own_out_of_100(result: RiskResult) -> Iterator[tuple[str, str]]:
    """As `out_of_100`, without the attacks that rest on a chance she has not set."""
    is_unasked = result.case.inputs.is_an_unasked_aside
    left_out = {_FEW_ALARMS: is_unasked("false_alarms"), _RECONSTRUCTION: is_unasked("guessable")}
    return ((name, text) for name, text in out_of_100(result) if not left_out.get(name))


def about_advantage(result: RiskResult) -> str:
    return (
        f"Hits can exceed false alarms by at most {up(result.advantage)} in 100. That is the "
        f"attacker's advantage. {about_tightness(result.case)}"
    )


def about_tightness(case: Case) -> str:
    if case.person.is_void:
        return "With no guarantee for a person, nothing limits an attack."
    if not case.person.is_tight:
        return "Only ε and δ are used, so the limits hold for any method. Yours may leak far less."
    if case.inputs.subject == "training":
        return "The limits come from the training run itself, so they are lower than its ε implies."
    return f"The limits are those of {case.noise.capitalize()} noise itself, so they are tight."


def about_belief(result: RiskResult) -> str:
    before = f"A {number(result.case.inputs.belief)}% suspicion that a person is in the data"
    if result.belief is None:
        return (
            f"{before} can grow without limit on rare occasions, because δ is above 0. Only a "
            "guarantee with no δ limits it every time: to see that limit, type one in with δ = 0."
        )
    most = up(result.belief)
    return f"{before} can grow to {'near certainty' if most == '100' else f'at most {most}%'}."


def about_family(case: Case) -> str:
    together = (
        " That is if they live apart. A whole household of up to "
        f"{number(case.guarantee.household_size)} has the guarantee that is shown for one person."
    )
    return _about_any_group(case) + (
        together if case.protects_households and case.contribution else ""
    )


def _about_any_group(case: Case) -> str:
    family = f"a family of {number(case.inputs.family_size)}"
    if not case.contribution:
        return f"With no cap on a person's events, there is no guarantee for {family} either."
    if case.family.is_void:
        return (
            f"There is no guarantee for {family}: its ε would be {up(case.family.epsilon)}, but "
            "its δ reaches 1, which promises nothing."
        )
    right = in_100(case.attack.success(case.family))
    often = "almost every time" if right == "100" else f"{right} times in 100"
    span = " over a year" if case.inputs.covers != "everything" else ""
    return (
        f"For {family}{span} the guarantee is {promise(case.family)}, which is {case.family.band}. "
        f"The same attack on the family as a whole can be right {often}, against "
        f"{number(case.attack.baseline)} in 100 with no release."
    )


def about_the_year(case: Case) -> Iterator[str]:
    """From the ε as it is stated to the ε for one person. Nothing if the two are the same."""
    covers, contribution, stated = (
        case.inputs.covers,
        case.contribution,
        f"ε = {up(case.stated.epsilon)}",
    )
    if contribution is None:
        yield (
            f"{stated} covers one event, and nothing caps how many events one person adds. "
            "Enforce a cap, and enter it here."
        )
        return
    if covers == "everything" and contribution.units == 1:
        return
    unit = "event" if covers == "event" else "record"
    parts = (
        [counted(contribution.units, unit)] if contribution.units > 1 or covers == "event" else []
    )
    parts += [counted(contribution.days, "day")] if covers != "everything" else []
    void = ", and a δ of 1 promises nothing" if case.person.is_void else ""
    yield (
        f"{stated}, added up over {' a day on '.join(parts)}, comes to "
        f"{promise(case.added_up)} for {whom(case)}{void}."
    )
    if case.person != case.added_up:
        yield (
            "If every day has fresh noise and the settings are fixed in advance, the total comes "
            f"down to {promise(case.person)}. The verdict assumes that."
        )


def about_standing(result: RiskResult) -> str:
    if not (standing := result.standing):
        return "None of these deployments protects the same unit as yours, so yours is not ranked."
    peers = standing.peers
    return (
        f"Of {counted(len(standing.epsilons), 'deployment')} with a published ε for {peers.unit} "
        f"({peers.period}), {standing.lower} chose a smaller ε than your "
        f"{up(standing.own.epsilon)}, and {standing.higher} a larger one."
    )


def window_text(result: RiskResult) -> str:
    window = result.window
    if window.highest is None or not window.is_open:
        return "None"
    ends = dict.fromkeys(map(number, (window.lowest, window.highest)))
    return " to ".join(ends)


def about_window(result: RiskResult) -> str:
    case, window, scaling = result.case, result.window, result.case.scaling
    error = amount(number(scaling.acceptable), scaling.judged_unit)
    accurate = (
        f"The scaling wall's figure, a {scaling.statistic} over {people(scaling.people)}, needs an "
        f"ε of at least {number(window.lowest)} to keep its typical error within {error}."
    )
    risk = f"{number(case.inputs.accepted)} in 100"
    if window.highest is None:
        cause = f"No ε from {number(LOWEST_EPSILON)} up keeps the risk within {risk}"
        if not case.contribution:
            cause = "No ε protects a person until their events are capped"
        return f"None. {accurate} {cause}."
    answer = f"ε from {window_text(result)}" if window.is_open else "None"
    method = "" if case.is_scenarios_own else ", by any method at this scenario's δ"
    return f"{answer}. {accurate} A risk of {risk} allows at most {number(window.highest)}{method}."
