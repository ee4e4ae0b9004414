"""The one value that feeds every check."""

from typing import Annotated

from epsilon_desk.checks.claims.inputs import ClaimInputs
from epsilon_desk.checks.defenses.inputs import DefenseInputs
from epsilon_desk.checks.frontier.inputs import FrontierInputs
from epsilon_desk.checks.risk.inputs import RiskInputs
from epsilon_desk.checks.scaling.inputs import ScalingInputs
from epsilon_desk.checks.techniques.inputs import TechniqueInputs
from epsilon_desk.checks.timeline.inputs import TimelineInputs
from epsilon_desk.checks.training.inputs import TrainingInputs
from epsilon_desk.foundation.fields import Text
from epsilon_desk.foundation.guarantee import Guarantee
from epsilon_desk.foundation.inputs import Inputs
from epsilon_desk.scenarios.document_inputs import Answers, Documents
from epsilon_desk.scenarios.lesson.guesses import Guesses


class Scenario(Inputs):
    """Its fields are the stored format: see docs/formats.md before changing one."""

    name: Annotated[str, Text("Scenario name", longest=80)] = "Starting point"
    notes: Annotated[
        str,
        Text(
            "Notes",
            "They travel in links, files and reports, so leave out anything secret.",
            longest=2000,
            may_be_blank=True,
            multiline=True,
        ),
    ] = ""
    guarantee: Guarantee = Guarantee()
    scaling: ScalingInputs = ScalingInputs()
    frontier: FrontierInputs = FrontierInputs()
    defenses: DefenseInputs = DefenseInputs()
    timeline: TimelineInputs = TimelineInputs()
    training: TrainingInputs = TrainingInputs()
    risk: RiskInputs = RiskInputs()
    claim: ClaimInputs = ClaimInputs()
    techniques: TechniqueInputs = TechniqueInputs()
    documents: Documents = Documents()
    answers: Answers = Answers()
    guesses: Guesses = Guesses()
