"""What a trial says of PATE, the groups and the attack."""

from epsilon_desk.foundation.wording import counted, quoted
from epsilon_desk.trials.assessment import Audit
from epsilon_desk.trials.attack import CONFIDENCE, MeasuredAttack
from epsilon_desk.trials.groups import FEWEST_TO_JUDGE, Breakdown
from epsilon_desk.trials.pate import Ensemble
from epsilon_desk.trials.wording import in_percent, percent, percent_up

FAILED_ATTACK = (
    "A failed attack proves nothing: a cleverer one may succeed. Only the bound that ε sets holds "
    "against every attack."
)
READING_THE_ATTACK = (
    f"Each bar spans what these rows cannot rule out, with {CONFIDENCE:.0%} confidence. A model "
    "leaks if a whole bar is above guessing. The bound applies to the private model alone, and "
    "luck in the choice of rows can carry a dot or part of a bar past it."
)


def about_pate(ensemble: Ensemble) -> str:
    return (
        f"PATE sets {counted(ensemble.answers, 'row')} aside as public, for {ensemble.teachers:,} "
        "teachers to vote on. Those rows get no protection."
    )


def about_groups(breakdown: Breakdown) -> str:
    worst, hit = breakdown.worst_served, breakdown.hardest_hit
    if not worst:
        return f"Fewer than two groups have the {FEWEST_TO_JUDGE} held-out rows needed to judge."
    sentence = (
        f"{quoted(worst.name, 40)} is served worst: the private model is right "
        f"{percent(worst.private.accuracy)} of the time, against "
        f"{percent(worst.baseline.accuracy)} without privacy."
    )
    if hit and hit is not worst and in_percent(hit.lost) > 0:
        sentence += (
            f" Privacy costs {quoted(hit.name, 40)} the most: from "
            f"{percent(hit.baseline.accuracy)} to {percent(hit.private.accuracy)}."
        )
    return sentence


def about_the_attack(audit: Audit) -> str:
    if not audit.baseline.shows_leakage and not audit.private.shows_leakage:
        return "This attack does not clearly beat guessing, with privacy or without."
    return f"Without privacy, {_found(audit.baseline)}. With it, {_found(audit.private)}."


def _found(attack: MeasuredAttack) -> str:
    if not (best := attack.surest_lead):
        return "the attack does not clearly beat guessing"
    return (
        f"the model leaks: the attack catches {percent_up(best.measured)} of the training rows "
        f"(between {percent(best.lowest)} and {percent_up(best.highest)}), where guessing would "
        f"catch {best.false_alarms:.0%}"
    )
