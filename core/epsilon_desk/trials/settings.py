"""What the user sets for a trial. The limit on ε, and δ, are the scenario's own."""

from typing import Annotated, Literal

from epsilon_desk.foundation.fields import Choice, Number, Switch
from epsilon_desk.foundation.inputs import Inputs

USUAL_EPOCHS = 20


def _automatic(label: str, about: str, low: float, high: float, *, whole: bool = True) -> Number:
    return Number(
        label,
        about,
        low=low,
        high=high,
        whole=whole,
        usually_small=not whole,
        optional=True,
        when_empty="automatic",
    )


class Settings(Inputs):
    """What is trained. A change here needs a new trial."""

    target: str = ""
    left_out: tuple[str, ...] = ()
    # Likely identifiers, which are otherwise left out.
    kept: tuple[str, ...] = ()
    model: Annotated[
        Literal["logistic", "network"],
        Choice(
            "Model",
            "A network can learn more, but noise costs it more.",
            options={"logistic": "Logistic regression", "network": "Small neural network"},
        ),
    ] = "logistic"
    runs: Annotated[
        int,
        Number("Runs at each ε", "Each draws new noise.", low=1, high=20, whole=True),
    ] = 5
    epochs: Annotated[
        float,
        Number("Epochs", "Passes over the training rows.", low=0.1, high=1000, usually_small=True),
    ] = USUAL_EPOCHS
    batch: Annotated[
        int | None, _automatic("Batch", "Rows in each step, on average.", 1, 50_000)
    ] = None
    clipping_norm: Annotated[
        float | None,
        _automatic("Clipping norm", "The most that one row may pull.", 0.001, 1000, whole=False),
    ] = None
    teachers: Annotated[
        int | None, _automatic("PATE teachers", "Each learns from its own rows.", 2, 5000)
    ] = None
    answers: Annotated[
        int | None, _automatic("PATE answers", "Rows set aside as public.", 10, 10_000)
    ] = None
    seed: Annotated[
        int,
        Number("Seed", "The same seed gives the same figures.", low=0, high=10**9, whole=True),
    ] = 0


class Demands(Inputs):
    """How a trial is judged and shown. A change here needs no training."""

    required_share: Annotated[
        float,
        Number(
            "Accuracy to keep",
            "As a share of the accuracy without privacy.",
            low=0,
            high=100,
            slider=(50, 100),
            linear_step=1,
            unit="%",
        ),
    ] = 85.0
    # The column whose values are compared. None leaves the choice to us, and "" means none.
    by: str | None = None
    shows_auc: Annotated[bool, Switch("Chart AUC")] = False
