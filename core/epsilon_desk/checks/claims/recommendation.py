"""Whether to accept a claim, send it back or reject it, and why."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from epsilon_desk.checks.claims import arithmetic, terms, understood
from epsilon_desk.checks.claims.flaws import FLAWS
from epsilon_desk.checks.claims.handover import LONGEST_WORDS, TRAITS
from epsilon_desk.checks.claims.model import ClaimResult, Reproduction, claimed_epsilon
from epsilon_desk.checks.claims.readings import amount_text
from epsilon_desk.checks.claims.stated import NOT_STATED
from epsilon_desk.checks.claims.totals import Total
from epsilon_desk.foundation.guarantee import is_too_large
from epsilon_desk.foundation.wording import counted, listed, number, quoted, up

NOT_THEIR_CODE = "This checks their arithmetic. It does not verify their code, or these settings."
# These have a reason of their own, or stop no recomputation.
_WEIGHED_APART = ("claimed_epsilon", "claimed_delta", "sampling", "records_per_person")


class Recommendation(StrEnum):
    """From the gravest to the mildest."""

    REJECT = "reject"
    SEND_BACK = "send back"
    ACCEPT = "accept"


REJECT, SEND_BACK, ACCEPT = Recommendation


@dataclass(frozen=True)
class Reason:
    """`question` is for the vendor, where none of the usual ones would ask it."""

    weight: Recommendation
    label: str
    sentence: str
    question: str = ""


def reasons(result: ClaimResult) -> list[Reason]:
    """The gravest first, which decides. None for the example, or before anything is entered."""
    if not result.is_real:
        return []
    found = list(_flaws(result))
    if not result.inputs.has_no_guarantee:
        for weigh in (_the_total, _the_arithmetic, _the_delta, _the_gaps, _the_tuning, _the_traits):
            found += weigh(result)
    return sorted(found, key=lambda each: list(Recommendation).index(each.weight))


def recommendation(result: ClaimResult) -> Recommendation | None:
    return next((each.weight for each in reasons(result)), None)


def accepted(result: ClaimResult) -> tuple[float, float] | None:
    """The ε and δ to charge for it: their ε or ours, whichever is larger."""
    total = result.total
    if recommendation(result) is not ACCEPT or total is None or total.delta is None:
        return None
    return max(claimed_epsilon(result), total.epsilon.value), total.delta


def _flaws(result: ClaimResult) -> Iterator[Reason]:
    claim = result.inputs
    for name in claim.flaws:
        label, is_fatal, sentence, question = FLAWS[name]
        if name in ("not counted", "another figure") and (excerpt := claim.handover.excerpt(name)):
            words = quoted(excerpt.words, LONGEST_WORDS)
            sentence, question = f"{sentence} See {words}.", f"You write {words}. {question}"
        yield Reason(REJECT if is_fatal else SEND_BACK, label, sentence, question)
    unread = [each.words for each in understood.gaps(claim) if each.value == understood.NOT_READ]
    if words := listed([quoted(each) for each in unread]):
        sentence = f"We could not read {words}. Type the value if it is clear to you, or else ask."
        yield Reason(
            SEND_BACK, "not all of it could be read", sentence, f"What exactly is meant by {words}?"
        )


def _the_total(result: ClaimResult) -> Iterator[Reason]:
    """The only reason that can accept. Where it is silent, one of `_the_gaps` speaks."""
    least, total, limit = result.least, result.total, result.limits.highest_epsilon
    claimed, above = claimed_epsilon(result), f"above {terms.her_limit(result)}"
    too_high = "above your limit" if result.limits.epsilon else "the protection is weak"
    within = terms.within_our_limit(result)
    if least and least.epsilon.is_coarse:  # It shows nothing against them.
        least = None
    if least and least.epsilon.value == math.inf:
        yield _no_epsilon(result, least)
    elif least and least.epsilon.value > limit:
        sentence = f"{terms.what_it_comes_to(result, least)}, {above}."
        question = (
            f"We get {terms.of_total(least)}{terms.period(result)}. Can you bring it {within}?"
        )
        yield Reason(REJECT, too_high, sentence, question)
    elif claimed > limit and not least:
        sentence = f"They themselves state ε = {up(claimed)}, {above}."
        yield Reason(REJECT, too_high, sentence, f"Can you bring ε {within}?")
    elif total and total.epsilon.value > limit:
        whom, found = terms.who_is_protected(result), terms.of_total(total)
        label = (
            "not shown to be within your limit"
            if result.limits.epsilon
            else "protection may be weak"
        )
        sentence = f"For {whom}{terms.if_shuffled(result)}, we can show only {found}, {above}."
        question = f"For {whom}, we can show only {found}. Can you show an ε that is {within}?"
        yield Reason(SEND_BACK, label, sentence, question)
    elif claimed > limit:
        sentence = f"They promise only ε = {up(claimed)}, {above}, though their settings give less."
        yield Reason(SEND_BACK, "they promise too little", sentence, f"Can you restate ε {within}?")
    elif total:
        label = "within your limit" if result.limits.epsilon else "within the conventional limit"
        whom = f"{terms.who_is_protected(result)}{terms.period(result)}{terms.if_shuffled(result)}"
        sentence = f"For {whom}, their settings give {terms.of_total(total)}"
        against = (
            f", and your limit is {number(limit)}."
            if result.limits.epsilon
            else f". You have set no limit, so {number(limit)} is used."
        )
        yield Reason(ACCEPT, label, sentence + against)
        yield Reason(ACCEPT, "their code is not verified", NOT_THEIR_CODE)


def _no_epsilon(result: ClaimResult, least: Total) -> Reason:
    if result.inputs.kind == "budget":
        sentence = f"Their δ adds up to 1 or more{terms.period(result)}, which promises nothing."
        return Reason(REJECT, FLAWS["empty delta"].label, sentence, FLAWS["empty delta"].question)
    delta = f"δ = {number(least.delta or 0)}"
    weight = REJECT if result.limits.delta else SEND_BACK
    question = f"No ε holds with {delta} for your settings. Which δ do you promise?"
    return Reason(weight, "no ε holds", f"Their settings give no ε at all with {delta}.", question)


def _the_arithmetic(result: ClaimResult) -> Iterator[Reason]:
    figure = result.leading
    if figure.finding in (Reproduction.NOT_REPRODUCED, Reproduction.ROUNDED_DOWN):
        yield Reason(SEND_BACK, arithmetic.label(figure), arithmetic.sentence(result))
    elif figure.seems_too_low:
        yield Reason(SEND_BACK, "their ε seems too low", arithmetic.sentence(result))
    elif figure.claimed and figure.ours and figure.ours.is_coarse and not figure.is_enough:
        yield Reason(SEND_BACK, "cannot be checked", arithmetic.sentence(result))
    elif figure.claimed and figure.ours and not figure.missing and not figure.is_taken_on_trust:
        yield Reason(ACCEPT, arithmetic.label(figure), arithmetic.sentence(result))


def _the_delta(result: ClaimResult) -> Iterator[Reason]:
    claim, limit = result.inputs, result.limits.delta
    total = result.total or result.least
    delta = total.delta if total else claim.claimed_delta
    if delta is None:
        if claim.budgets:
            sentence = "They state no δ, and a budget's ε is no promise without one."
            yield Reason(SEND_BACK, "no δ is stated", sentence, "Which δ goes with each budget?")
        return
    theirs = f"δ = {up(delta)}{terms.period(result)}"
    if limit and limit < delta < 1:
        # With their settings, we might find an ε for her δ. A budget's δ is fixed.
        weight = REJECT if claim.budgets else SEND_BACK
        question = f"Can you bring δ within our limit of {number(limit)}?"
        yield Reason(
            weight,
            "δ is too large",
            f"Their {theirs} is above your limit of {number(limit)}.",
            question,
        )
    elif delta < 1 and _is_too_large(result, delta):
        is_asked = claim.has_large_delta and not claim.budgets and not limit
        question = "" if is_asked else f"Can you bring δ to {number(claim.usual_delta)} or less?"
        yield Reason(
            SEND_BACK, "δ is too large", terms.about_a_large_delta(claim, theirs), question
        )


def _is_too_large(result: ClaimResult, delta: float) -> bool:
    """Her own limit replaces the convention, unless it would allow a record to be published."""
    claim = result.inputs
    if result.limits.delta:
        return is_too_large(delta, claim.records or 1)
    return claim.is_large(delta)


def _the_gaps(result: ClaimResult) -> Iterator[Reason]:
    claim = result.inputs
    is_unbounded = not result.total_for(1)
    if claim.kind == "budget" and claim.budgets:
        if is_unbounded:
            yield _nothing_adds_up(result)
    elif is_unbounded and claim.sampling == "other" and claim.kind == "training":
        yield Reason(
            SEND_BACK, "cannot be checked", "We have no figure for their way of drawing batches."
        )
    elif is_unbounded:
        needed = [terms.SETTINGS[name] for name in result.missing if name not in _WEIGHED_APART]
        sentence = (
            f"They do not state {listed(needed or ['their settings'])}, so ε cannot be recomputed."
        )
        if claim.kind == "budget":
            sentence = "The text does not show the budget's ε."
        yield Reason(SEND_BACK, "cannot be checked", sentence)
    elif not result.total and claim.kind == "training" and claim.sampling == NOT_STATED:
        yield _unknown_sampling(result)
    if not result.units:
        yield _no_person(result)


def _nothing_adds_up(result: ClaimResult) -> Reason:
    if any(each.renews == "query" for each in result.inputs.budgets):
        sentence = "Their ε is for one run of the query. Each further run costs as much again."
        return Reason(SEND_BACK, "nothing limits the number of queries", sentence)
    sentence = "They do not say whether the budget starts afresh. If it does, it adds up over time."
    return Reason(SEND_BACK, "the total is not known", sentence)


def _unknown_sampling(result: ClaimResult) -> Reason:
    cannot = (
        "An Opacus history cannot show it. " if result.inputs.handover.source == "opacus" else ""
    )
    sampled, shuffled = (result.readings[name] for name in ("stated", "shuffled"))
    figures = [amount_text(each.epsilon if each else None) for each in (sampled, shuffled)]
    sentence = (
        f"{cannot}For one record, ε is {figures[0]} with Poisson "
        f"sampling, and {figures[1]} if they were shuffled."
    )
    return Reason(SEND_BACK, "how batches were drawn is not shown", sentence)


def _no_person(result: ClaimResult) -> Reason:
    claim = result.inputs
    if claim.kind == "budget" and claim.unit == NOT_STATED:
        sentence = "Nothing shows that a whole person is protected, and a row is not a person."
    else:
        sentence = "A record is not a person, and they state no cap on one person's records."
    return Reason(SEND_BACK, "it promises a person nothing", sentence)


def _the_tuning(result: ClaimResult) -> Iterator[Reason]:
    """It is the custom to leave tuning out, so only her own limit is held against it."""
    claim, limit = result.inputs, result.limits.epsilon
    if claim.kind != "training" or not claim.tuning_runs or not result.total:
        return
    if result.total.epsilon.value > result.limits.highest_epsilon:
        return
    if tuned := result.total_for(result.units, 1 + claim.tuning_runs):
        weight = SEND_BACK if limit and tuned.epsilon.value > limit else ACCEPT
        runs = counted(claim.tuning_runs, "tuning run")
        above = f", above {terms.her_limit(result)}" if weight is SEND_BACK else ""
        sentence = f"With their {runs} counted, ε is {amount_text(tuned.epsilon)}{above}."
        yield Reason(weight, "tuning is not counted", sentence)


def _the_traits(result: ClaimResult) -> Iterator[Reason]:
    if "ordinary random numbers" in result.inputs.handover.traits:
        question = "Will you train with secure_mode=True, so that the noise cannot be predicted?"
        yield Reason(ACCEPT, "insecure random numbers", TRAITS["ordinary random numbers"], question)
