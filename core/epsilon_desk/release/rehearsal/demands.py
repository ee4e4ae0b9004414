"""What the officer sets in a rehearsal. None of it affects a release."""

from typing import Annotated

from epsilon_desk.foundation.fields import Number, Switch
from epsilon_desk.foundation.inputs import Inputs
from epsilon_desk.ledger.terms import LARGEST_EPSILON
from epsilon_desk.release.drafts.draft import SMALLEST_EPSILON


class GoodEnough(Inputs):
    within: Annotated[
        float,
        Number("A usable figure is within", low=0.01, high=100, unit="%", usually_small=True),
    ] = 10
    gaps_within: Annotated[
        float,
        Number("A usable gap is within", low=0.01, high=100, unit="points", usually_small=True),
    ] = 2
    usable_share: Annotated[
        float, Number("Figures that must be usable", low=1, high=100, unit="%")
    ] = 90
    epsilon_limit: Annotated[
        float,
        Number(
            "Your limit on ε",
            "Above it the slider is red, and no fix is offered.",
            low=SMALLEST_EPSILON,
            high=LARGEST_EPSILON,
            usually_small=True,
        ),
    ] = 1.0


class HidingRule(Inputs):
    hide_under: Annotated[int, Number("Hide counts under", low=2, high=1000, whole=True)] = 10
    round_to_5: Annotated[bool, Switch("Round the rest to 5")] = False
