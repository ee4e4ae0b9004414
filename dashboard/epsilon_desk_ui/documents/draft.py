"""Why a document is still a draft. A draft has no lines to sign."""

from collections.abc import Sequence

from epsilon_desk.scenarios.own_work import NotHers

_HOW = "Change or confirm them in Epsilon Desk, and download this again."


def draft_notice(rests: Sequence[NotHers], *, has_questions: bool, most_named: int) -> str:
    """Empty if it can be signed."""
    if not has_questions:
        return "It answers no question yet. Work on one in Epsilon Desk, and download this again."
    named = list(dict.fromkeys(value for rest in rests for value in rest.named))
    if len(named) > most_named:
        named[most_named:] = [f"and {len(named) - most_named} more"]
    values = [f"These values are still the example's. {'; '.join(named)}. {_HOW}"] if named else []
    made_up = dict.fromkeys(each for rest in rests for each in rest.made_up)
    return " ".join([*values, *made_up])
