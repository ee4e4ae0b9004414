"""What a file leaves open, and the answers that settle it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypedDict, get_args, get_origin, get_type_hints

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.numerals import DecimalMark
from epsilon_desk.foundation.wording import listed, quoted

DateOrder = Literal["day-first", "month-first"]
Keeping = Literal["leave-out", "keep"]


class ReadingOptions(TypedDict, total=False):
    sheet: str
    encoding: str
    separator: str
    header_row: int | str
    skip_rows: Sequence[int] | str
    line_breaks: Literal["in-cells", "end-rows"]
    decimal: DecimalMark
    dates: DateOrder
    serial_dates: Literal["dates", "numbers"]
    totals: Literal["leave-out", "keep", "clear-only"]
    last_row: Keeping
    repeated_headings: Keeping
    same_names: Literal["both", "first", "last"]
    formulas: Literal["as-saved"]
    merged_numbers: Literal["each-row", "once"]
    dashes: Literal["zero", "missing"]


# In the order in which each can change the next.
ABOUT_ROWS_AND_COLUMNS = (
    *("line_breaks", "header_row", "totals", "repeated_headings"),
    *("skip_rows", "last_row", "same_names"),
)
KEEPING = {"leave-out": "Leave out", "keep": "Keep as data"}
# Empty for an answer that is not one of a fixed few.
CHOICES: Mapping[str, tuple[str, ...]] = {
    key: get_args(kind) if get_origin(kind) is Literal else ()
    for key, kind in get_type_hints(ReadingOptions).items()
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
    # The answers that were too plain to ask for. The user can still give another.
    usual: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    # The numbers of the rows that each question names.
    concerning: dict[str, Sequence[int]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for key, answer in self.answers.items():
            if key not in CHOICES:
                raise TypeError(f"read_table() takes no argument {key!r}")
            if CHOICES[key] and answer not in CHOICES[key]:
                raise InputError(
                    f"{key} must be {listed(CHOICES[key], 'or')}, not {quoted(answer)}."
                )

    def ask(self, question: Question, usual: str | None = None) -> str | None:
        self.asked[question.key] = question
        if usual:
            self.usual[question.key] = usual
        return self.answer_to(question)

    def answer_to(self, question: Question) -> str | None:
        answer = self.answers.get(question.key, self.usual.get(question.key, question.assumed))
        return None if answer is None else str(answer)

    def declared(self, key: str) -> str | None:
        return None if (answer := self.answers.get(key)) is None else str(answer)

    @property
    def unanswered(self) -> tuple[Question, ...]:
        settled = self.answers.keys() | self.usual.keys()
        return tuple(each for key, each in self.asked.items() if key not in settled)

    def require_answers(self, *keys: str) -> None:
        """To those of these questions that were asked, unless an answer is assumed."""
        for key in keys:
            if (question := self.asked.get(key)) and self.answer_to(question) is None:
                raise OpenQuestionError(question)
