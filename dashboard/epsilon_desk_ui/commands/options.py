"""From parsed options to what the core takes."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from epsilon_desk.errors import InputError
from epsilon_desk.inputs import Inputs
from epsilon_desk.phrasing import listed
from epsilon_desk.tables.questions import CHOICES, OpenQuestionError, Question
from epsilon_desk.tables.reading import Reading
from epsilon_desk.tables.sources import contents_of

_Model = TypeVar("_Model", bound=Inputs)


def read_model(model: type[_Model], options: Namespace, **others: object) -> _Model:
    """An option that is not given keeps the field's default."""
    given = {name: getattr(options, name, None) for name in model.fields()}
    return model.from_typed(
        {name: each for name, each in given.items() if each is not None} | others
    )


@contextmanager
def reading_file(options: Namespace, **usual: str) -> Iterator[Reading]:
    """Afterwards it says what was understood, since that may explain a refusal too."""
    given = {key: each for key in CHOICES if (each := getattr(options, key, None)) is not None}
    reading = Reading(contents_of(options.file), usual | given)
    try:
        yield reading
    except OpenQuestionError as error:
        raise InputError(f"{error} Add {_flags(error.question)}.") from None
    finally:
        tell(reading.dialogue.notes)
        assumed = (each for each in reading.dialogue.unanswered if each.assumed)
        tell(
            f"{each.text} Assumed: {each.assumed}. Choose with {_flags(each)}." for each in assumed
        )


def tell(lines: Iterable[str]) -> None:
    """For the operator alone: standard output is what gets published."""
    for line in lines:
        print(line, file=sys.stderr)


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _flags(question: Question) -> str:
    return f"{flag(question.key)} {listed(list(question.options), 'or')}"
