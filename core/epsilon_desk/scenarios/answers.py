"""The officer's answers for an impact assessment."""

from functools import partial
from typing import Annotated

from epsilon_desk.foundation.fields import Text
from epsilon_desk.foundation.inputs import Inputs

_answer = partial(Text, longest=1000, may_be_blank=True, multiline=True)


class Answers(Inputs):
    """What only the officer knows. It may describe weak points, so no link holds it."""

    purpose: Annotated[
        str, _answer("What is being assessed, and why?", "The data, whose it is, and the use.")
    ] = ""
    cap: Annotated[
        str,
        _answer(
            "How is one person's contribution capped, and does the cap reset?",
            "Such as one row each, checked on export, afresh each year.",
        ),
    ] = ""
    other_uses: Annotated[
        str,
        _answer(
            "Which other uses of this data does the total leave out?",
            "Include trial runs that chose a model's settings. Write “None” if there are none.",
        ),
    ] = ""
    unprotected: Annotated[
        str,
        _answer(
            "What is released from this data without the guarantee?",
            "Such as exact headcounts, group names or earlier reports.",
        ),
    ] = ""
    software: Annotated[
        str,
        _answer(
            "Which software adds the noise, and who has checked it?",
            "Its name and version. For a model, say how batches are really drawn.",
        ),
    ] = ""
    bounds: Annotated[
        str,
        _answer(
            "How were the bounds and the groups chosen?",
            "Choosing them by looking at the data gives something away.",
        ),
    ] = ""
    bias: Annotated[
        str,
        _answer(
            "Who could be harmed by the error, and what is done about it?",
            "Think of small groups, and of values that the bounds cut off.",
        ),
    ] = ""
    trust: Annotated[
        str,
        _answer(
            "Is it one release or ongoing, and who sees the raw data?",
            "Say whether noise is added by you (central) or on each person's device (local).",
        ),
    ] = ""
    side_channels: Annotated[
        str,
        _answer(
            "What guards against leaks by rounding, timing or error messages?",
            "Ask your engineers. The guarantee does not cover these.",
        ),
    ] = ""
    raw_data: Annotated[
        str,
        _answer(
            "Why is the raw data needed, and how is it secured?",
            "Who has access, and when it is deleted.",
        ),
    ] = ""
    residual_risk: Annotated[
        str,
        _answer(
            "What risk remains, and why is it acceptable or not?",
            "Your own conclusion, with any conditions and the date of the next review.",
        ),
    ] = ""

    @property
    def given(self) -> int:
        return sum(bool(text) for _, text in self)
