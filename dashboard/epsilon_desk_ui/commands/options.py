"""From parsed options to what the core takes."""

import shlex
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.inputs import Inputs
from epsilon_desk.foundation.wording import listed
from epsilon_desk.services.actor import Actor
from epsilon_desk.tables.questions import CHOICES, OpenQuestionError, Question
from epsilon_desk.tables.reading import Reading
from epsilon_desk.tables.sources import contents_of
from epsilon_desk.tables.totals import Contents
from epsilon_desk_ui.access.policy import operator
from epsilon_desk_ui.commands.flags import flag
from epsilon_desk_ui.commands.output import tell

_Model = TypeVar("_Model", bound=Inputs)


def actor_in(options: Namespace) -> Actor:
    return operator().calling_themselves(options.author)


def read_model(model: type[_Model], options: Namespace, **others: object) -> _Model:
    """An option that is not given keeps the field's default."""
    given = {name: getattr(options, name, None) for name in model.fields()}
    return model.from_typed(
        {name: each for name, each in given.items() if each is not None} | others
    )


@contextmanager
def reading_file(options: Namespace, contents: Contents) -> Iterator[Reading]:
    """Afterwards it says what was understood, since that may explain a refusal too."""
    given = {key: each for key in CHOICES if (each := getattr(options, key, None)) is not None}
    reading = Reading(contents_of(options.file), given, contents)
    try:
        yield reading
    except OpenQuestionError as error:
        raise InputError(asked(error.question)) from None
    finally:
        tell(reading.dialogue.notes)
        assumed = (each for each in reading.dialogue.unanswered if each.assumed)
        tell(
            f"{each.text} Assumed: {each.assumed}. Choose with {_flags(each)}."
            for each in assumed
            if hasattr(options, each.key)
        )


def asked(question: Question) -> str:
    """With the option that answers it, and what each answer means."""
    option = flag(question.key)
    meanings = "".join(
        f"\n  {option} {shlex.quote(answer)}: {meaning}"
        for answer, meaning in question.options.items()
    )
    return f"{question.text} Nothing was spent. Add {_flags(question)}.{meanings}"


def _flags(question: Question) -> str:
    return f"{flag(question.key)} {listed([*map(shlex.quote, question.options)], 'or')}"
