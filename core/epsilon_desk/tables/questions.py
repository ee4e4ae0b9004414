"""What a file leaves open, and the answers that settle it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypedDict, get_args, get_type_hints

from epsilon_desk.errors import InputError
from epsilon_desk.numerals import DecimalMark
from epsilon_desk.phrasing import listed, quoted

DateOrder = Literal["day-first", "month-first"]
Keeping = Literal["leave-out", "keep"]


class Answers(TypedDict, total=False):
    sheet: str
    header_row: int
    line_breaks: Literal["in-cells", "end-rows"]
    decimal: DecimalMark
    dates: DateOrder
    totals: Keeping
    last_row: Keeping
    repeated_headings: Keeping
    same_names: Literal["both", "first", "last"]


ABOUT_ROWS_AND_COLUMNS = ("line_breaks", "totals", "last_row", "repeated_headings", "same_names")
# For a table of people. A total holds everyone's data, so it would count each person twice.
USUAL_ANSWERS: Mapping[str, str] = {"totals": "leave-out", "repeated_headings": "leave-out"}
# Empty for an answer that is not one of a fixed few.
CHOICES: Mapping[str, tuple[str, ...]] = {
    key: get_args(kind) for key, kind in get_type_hints(Answers).items()
}


@dataclass(frozen=True)
class Question:
    """Answer it by passing one of `options` to `read_table`, as the argument named `key`.

    Until then `assumed` is used. With none, the rows concerned are kept and the cells stay text.
    """

    key: str
    text: str
    # Each answer, with its meaning in words.
    options: Mapping[str, str]
    assumed: str | None = None


class OpenQuestionError(InputError):
    """Work that cannot go on until a question about the file is answered."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.text)
        self.question = question


@dataclass
class Dialogue:
    """The answers given to one reading, and what that reading has to ask and tell."""

    answers: Mapping[str, object]
    asked: dict[str, Question] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        for key, answer in self.answers.items():
            if key not in CHOICES:
                raise TypeError(f"read_table() takes no argument {key!r}")
            if CHOICES[key] and answer not in CHOICES[key]:
                raise InputError(
                    f"{key} must be {listed(CHOICES[key], 'or')}, not {quoted(answer)}."
                )

    def ask(self, question: Question) -> str | None:
        self.asked[question.key] = question
        answer = self.answers.get(question.key, question.assumed)
        return None if answer is None else str(answer)

    @property
    def unanswered(self) -> tuple[Question, ...]:
        return tuple(each for key, each in self.asked.items() if key not in self.answers)

    def require_answers(self, *keys: str) -> None:
        """To those of these questions that were asked, unless an answer is assumed."""
        for question in self.unanswered:
            if question.key in keys and question.assumed is None:
                raise OpenQuestionError(question)
