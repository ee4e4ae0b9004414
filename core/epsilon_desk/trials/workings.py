"""How a trial's figures were arrived at, with its own numbers."""

from collections.abc import Iterator

from epsilon_desk.foundation.wording import counted, number, up
from epsilon_desk.published import papers
from epsilon_desk.trials.assessment import TrialResult
from epsilon_desk.trials.attack import CONFIDENCE
from epsilon_desk.trials.models import HIDDEN_UNITS
from epsilon_desk.trials.scores import CHANCE, MISTAKES_AVOIDED
from epsilon_desk.trials.wording import percent, percent_up

SOURCES = (papers.DP_SGD, papers.PATE, papers.LOSS_THRESHOLD, papers.LOSS_DISTRIBUTIONS)
ASSUMPTIONS = (
    "Each ε protects one row in one training run. It protects a person only if nobody has more "
    "than one row.",
    "The number of rows, which of them are held out, and the columns with their scaling and "
    "categories are taken from the table and treated as public. A real run must fix them without "
    "looking, or pay for them.",
    "Choosing settings by these results is tuning, which that ε does not cover. Nothing here is "
    "charged to a budget.",
    "The rows held out stand for the cases that the model will meet. All runs share them, so the "
    "spread shows the luck of training alone.",
    "These are small, standard models. One built for the task may do better, with or without "
    "privacy.",
)
_MODELS = {
    "logistic": "a logistic regression",
    "network": f"a neural network with one hidden layer of {HIDDEN_UNITS} units",
}


def steps(result: TrialResult) -> Iterator[str]:
    problem, recipe = result.problem, result.recipe
    yield (
        f"The model is {_MODELS[recipe.settings.model]}. It predicts {problem.target.label} from "
        f"{counted(len(problem.inputs), 'column')}. It learns from {problem.training_rows:,} rows "
        f"and is tested on {problem.held_out_rows:,} that were held out at random. Each figure is "
        f"the mean of {counted(recipe.settings.runs, 'run')}."
    )
    yield from _training(result)
    yield (
        f"You need {number(result.demands.required_share)}% of "
        f"{percent(result.baseline.scores.accuracy)}, which is "
        f"{percent_up(result.required_accuracy)}. The commonest answer alone gives "
        f"{percent(result.commonest_accuracy)}. To beat it clearly, a model must avoid at least "
        f"1 in {1 / MISTAKES_AVOIDED} of its mistakes, and in every run lead by more than chance "
        f"would give 1 time in {1 / CHANCE:.0f}."
    )
    if len(problem.answers.names) > 2:
        yield "AUC is the mean over the classes, each against all the others."
    yield (
        "The attack flags a row as used in training if the model fits it unusually well. It is "
        f"tried on the first run's model. Each model's limits hold together with {CONFIDENCE:.0%} "
        "confidence, taking the rows as independent."
    )


def _training(result: TrialResult) -> Iterator[str]:
    recipe, judged = result.recipe, result.judged
    private, delta = recipe.private, number(recipe.delta)
    yield (
        f"DP-SGD takes {counted(private.steps, 'step')}. Each draws a batch of about "
        f"{private.batch:,} by Poisson sampling, limits each row's pull to a clipping norm of "
        f"{number(private.clipping_norm)}, adds Gaussian noise and divides by {private.batch:,}. "
        f"Without privacy there are {recipe.baseline.steps:,} steps, with no clipping and no noise."
    )
    if recipe.delta < result.guarantee.delta:
        yield f"δ was lowered to {delta}, since it must be below 1 ÷ the number of rows."
    if not judged or not judged.noise:
        return
    yield (
        f"For ε = {number(judged.epsilon)} at δ = {delta}, the accountant asks for a noise "
        f"multiplier of {up(judged.noise)}."
    )
    for each in result.pate:
        if each.epsilon == judged.epsilon and each.noise:
            yield (
                "In PATE each row is sent to one teacher by its own lottery. For the same ε, each "
                f"count of votes gets Gaussian noise of σ = {number(each.noise)}, and each of the "
                f"{recipe.ensemble.answers:,} answers is charged as a noise multiplier of σ ÷ √2, "
                "whatever the votes are. Teachers and student are logistic regressions."
            )
