"""Each prediction made in the lesson."""

from functools import partial
from typing import Annotated

from epsilon_desk.foundation.fields import Number, Switch
from epsilon_desk.foundation.inputs import Inputs

_guess = partial(Number, "Your guess", optional=True)


class Guesses(Inputs):
    # Version 5 stored this. Nothing reads it: the lesson has a page of its own.
    on: Annotated[bool, Switch("Guess first")] = False
    error: Annotated[float | None, _guess(low=0, high=1e9, unit="$")] = None
    accuracy: Annotated[float | None, _guess(low=0, high=100, unit="%")] = None
    throughput: Annotated[float | None, _guess(low=0, high=1e6, unit="tokens/s")] = None
    lifespan: Annotated[float | None, _guess(low=0, high=1e9, unit="minutes")] = None
