"""What the look's questions share."""

from typing import Literal

from epsilon_desk.tables.questions import Question

ACCEPT = "accept"
Topic = Literal["values", "bounds", "groups", "people"]


def go_on(topic: Topic, text: str, answer: str) -> Question:
    """A question whose only answer, short of changing the plan or the file, is to accept it."""
    return Question(ACCEPT, text, {topic: answer})


def share(part: float, whole: float) -> str:
    """Never 0% of something, nor 100% of less than all."""
    percent = 100 * part / whole
    return (
        "under 1%" if 0 < percent < 1 else "over 99%" if 99 < percent < 100 else f"{percent:.0f}%"
    )
