"""A few lines with which an engineer can get the same ε from Google's dp-accounting."""

from epsilon_desk.checks.training.model import TrainingResult


def recheck_script(result: TrainingResult) -> str:
    """It holds numbers only, never a user's text."""
    inputs = result.inputs
    step = "dp.PoissonSampledDpEvent(batch / records, dp.GaussianDpEvent(noise))"
    if inputs.batch_cap:
        arguments = f"records, batch / records, {inputs.batch_cap}, noise"
        step = f"dp.TruncatedSubsampledGaussianDpEvent({arguments})"
    # Its default grid is too coarse for a long, cheap run, and too fine for a costly one.
    grid = max(result.cost.epsilon, 0.001) / (200 * result.run.steps**0.5)
    return "\n".join(
        (
            "# pip install dp-accounting",
            "import dp_accounting as dp",
            "",
            f"records, batch = {inputs.records}, {inputs.batch_size}",
            f"accountant = dp.pld.PLDAccountant(value_discretization_interval={grid:.1g})",
            f"for noise, steps in {list(result.run.phases)}:",
            f"    step = {step}",
            "    accountant.compose(step, steps)",
            f"print(accountant.get_epsilon({result.guarantee.delta}))",
        )
    )
