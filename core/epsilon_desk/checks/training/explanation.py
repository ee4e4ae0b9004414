"""The training run in words."""

from collections.abc import Iterator
from fractions import Fraction

from epsilon_desk.checks.training.inputs import TrainingInputs
from epsilon_desk.checks.training.model import TrainingResult
from epsilon_desk.checks.training.run import Run
from epsilon_desk.foundation.figures import Figure, allowance, cost, exact, round_down, round_up
from epsilon_desk.foundation.findings import Findings, Fix, Highlight, Status, Verdict, offer
from epsilon_desk.foundation.guarantee import (
    Guarantee,
    is_too_large,
    safe_delta,
    tempered,
    weakness_caution,
)
from epsilon_desk.foundation.wording import counted, listed, number, up
from epsilon_desk.published import papers

SAMPLING = (
    "Every batch is drawn afresh at random (Poisson sampling), and who is in it stays secret. "
    "If the records are shuffled and dealt out instead, the true ε can be far larger."
)
TO_CONFIRM = (
    "Ask your engineers to confirm that each person has only one record, and that batches are "
    "drawn by Poisson sampling, not by shuffling. Otherwise the true ε can be far larger."
)
ABOUT_CAPS = (
    "Random batches vary in size, so engineers often cut them off at a cap. That is not free: in "
    "a full batch one record pushes out another, which is easier to notice. A roomy cap costs "
    "next to nothing."
)
# A cap that multiplies ε by more than this is pointed out.
_COSTLY_CAP = 1.1
_ASSUMPTIONS = (
    SAMPLING,
    "ε protects one training record. It protects a person only if nobody gave more than one.",
    "The model is trained once, with settings fixed in advance. Trial runs on the same records, "
    "to choose those settings, cost privacy too.",
    "The attacker may see every step of training, and knows every other record.",
    "The training code clips and adds noise correctly. Arithmetic cannot verify that.",
)


def explain(result: TrainingResult) -> Findings:
    capped = (papers.BATCH_CAP,) if result.inputs.batch_cap else ()
    return Findings(
        verdict=tempered(
            _verdict(result),
            round_up(result.cost.epsilon),
            has_large_delta=is_too_large(result.guarantee.delta, result.run.records),
        ),
        highlights=tuple(_highlights(result)),
        fixes=tuple(_fixes(result)),
        cautions=tuple(_cautions(result)),
        steps=tuple(_steps(result)),
        assumptions=tuple(_assumptions(result)),
        sources=(papers.DP_SGD, papers.LOSS_DISTRIBUTIONS, papers.RENYI, papers.SHUFFLING, *capped),
        figures=tuple(_figures(result)),
    )


def epsilon_text(result: TrainingResult) -> str:
    return up(result.cost.epsilon, result.guarantee.epsilon)


def chance_text(chance: float) -> str:
    if 0 < chance < 1e-6:
        return "under 0.0001%"
    return f"{up(exact(chance) * 100, digits=3)}%"


def about_renyi(result: TrainingResult) -> str:
    return (
        f"Many tools use Rényi accounting, which gives ε = {up(result.cost.renyi_epsilon)} for "
        f"this run, not {epsilon_text(result)}. It keeps one summary of each step's privacy loss, "
        "and errs high when it turns their sum into ε and δ. This page keeps the whole range of "
        "possible losses. Both figures are valid upper limits for the same model, so you may "
        "report the smaller."
    )


def about_rechecking(result: TrainingResult) -> str:
    return (
        "An engineer can recheck the figure with these lines, which use Google's independent "
        f"library. They should print a number within 0.5% of {epsilon_text(result)}."
    )


def about_clipping(result: TrainingResult) -> str:
    inputs = result.inputs
    noise = exact(inputs.noise_multiplier) * exact(inputs.clipping_norm)
    return (
        "The clipping norm does not change ε, because the noise grows with it: here its standard "
        f"deviation is {number(inputs.noise_multiplier)} × {number(inputs.clipping_norm)} = "
        f"{up(noise)}. It does change accuracy. Too low a norm cuts off what records have to "
        "teach, and too high a norm drowns it in noise."
    )


def household_caution(guarantee: Guarantee) -> list[str]:
    if guarantee.people_protected_together == 1:
        return []
    return [
        "A training run's ε protects one record. A household's ε would be larger, unless your "
        "engineers sample and clip each household as one record."
    ]


def delta_caution(run: Run, guarantee: Guarantee) -> list[str]:
    if not is_too_large(guarantee.delta, run.records):
        return []
    safer = safe_delta(run.records)
    return [
        f"δ = {number(guarantee.delta)} is too large for {counted(run.records, 'record')}: it "
        f"would allow some to be given away whole. Set δ to {number(safer)} "
        f"before you decide. The run then costs ε = {up(run.epsilon_at(safer))}."
    ]


def _epochs(result: TrainingResult, steps: int) -> Fraction:
    return steps / result.inputs.steps_per_epoch


def _verdict(result: TrainingResult) -> Verdict:
    guarantee, steps = result.guarantee, result.run.steps
    costs = f"This run costs ε = {epsilon_text(result)} at δ = {number(guarantee.delta)}"
    limit = f"your limit of {number(guarantee.epsilon)}"
    if result.is_within_limit:
        sentence = f"{costs}, which is within {limit}."
        if household_caution(guarantee):
            return Verdict(Status.MARGINAL, "Only for one record at a time", sentence)
        return Verdict(Status.PASS, "Within your limit", sentence)
    when = "with its very first step"
    if fit := result.steps_that_fit:
        epochs = counted(round_down(_epochs(result, fit), 3), "epoch")
        when = f"after {epochs}, at step {number(fit + 1)} of {number(steps)}"
    return Verdict(Status.FAIL, "Over your limit", f"{costs}. It crosses {limit} {when}.")


def _highlights(result: TrainingResult) -> Iterator[Highlight]:
    guarantee, found = result.guarantee, result.cost
    yield Highlight("Privacy loss ε", epsilon_text(result), f"at δ = {number(guarantee.delta)}")
    if result.inputs.batch_cap:
        yield Highlight("ε with no batch cap", up(found.epsilon_without_cap), "all else the same")
    advantage = f"{up(exact(found.advantage) * 100, digits=3)}%"
    yield Highlight("Attacker's advantage", advantage, "at most; 0% is guessing")
    if needed := result.with_noise_needed:
        phase = ", in phase 1" if len(needed.phases) > 1 else ""
        note = f"for ε = {number(guarantee.epsilon)}{phase}"
        yield Highlight("Noise multiplier needed", number(needed.noises[0]), note)
    fit, steps = result.steps_that_fit, result.run.steps
    yield Highlight("Steps within the limit", number(fit), f"of {number(steps)} planned")


def _fixes(result: TrainingResult) -> Iterator[Fix]:
    guarantee = result.guarantee
    if result.is_within_limit or household_caution(guarantee):
        return
    if needed := result.with_noise_needed:
        yield from more_noise(result.inputs, needed)
    if result.cost.epsilon_without_cap <= guarantee.epsilon:
        yield from offer("Remove the batch cap", result.inputs, batch_cap=None)
    yield from _earlier_stop(result)


def more_noise(inputs: TrainingInputs, needed: Run) -> list[Fix]:
    first, *later = needed.noises
    changes = {f"later_phases.{index}.noise_multiplier": each for index, each in enumerate(later)}
    noun = "multipliers" if later else "multiplier"
    label = f"Use noise {noun} {listed(list(map(number, needed.noises)))}"
    return offer(label, inputs, noise_multiplier=first, **changes)


def _earlier_stop(result: TrainingResult) -> Iterator[Fix]:
    inputs, stopped = result.inputs, result.run.stopped_after(result.steps_that_fit)
    reached = [steps for _, steps in stopped.phases if steps]
    # Less than one pass over the data is no model.
    if not reached or _epochs(result, stopped.steps) < 1:
        return
    epochs, kept = round_down(_epochs(result, reached[-1]), 3), len(reached) - 1
    changes: dict[str, object] = {"epochs": epochs, "later_phases": []}
    label = f"Stop after {counted(epochs, 'epoch')}"
    if kept:
        *whole, last = inputs.later_phases[:kept]
        changes = {"later_phases": [*whole, last.model_copy(update={"epochs": epochs})]}
        label += f" of phase {kept + 1}"
    for fix in offer(label, inputs, **changes):
        # The rounded figure is a run of its own, so it is accounted once more.
        assert isinstance(fix.inputs, TrainingInputs)
        if Run.of(fix.inputs).epsilon_at(result.guarantee.delta) <= result.guarantee.epsilon:
            yield fix


def _cautions(result: TrainingResult) -> Iterator[str]:
    inputs, guarantee = result.inputs, result.guarantee
    if result.is_within_limit:
        yield from weakness_caution(round_up(result.cost.epsilon))
    yield from household_caution(guarantee)
    yield from delta_caution(result.run, guarantee)
    if inputs.batch_cap and inputs.batch_cap < inputs.batch_size:
        yield "The batch cap is below the batch size, so most batches are cut."
    elif result.cost.epsilon > _COSTLY_CAP * result.cost.epsilon_without_cap:
        yield (
            f"The batch cap raises ε from {up(result.cost.epsilon_without_cap)} to "
            f"{epsilon_text(result)}. A roomier cap would cost less."
        )
    if not result.cost.is_tight:
        yield "This ε is a safe upper limit, but it may be more than 0.5% above the true figure."
    elif not result.is_advice_tight:
        yield "The noise needed comes from a looser bound, to save time. It is safe; less may do."


def _steps(result: TrainingResult) -> Iterator[str]:
    inputs, found = result.inputs, result.cost
    phases = listed(
        [
            f"{counted(steps, 'step')} with a noise multiplier of {number(noise)}"
            for noise, steps in result.run.phases
        ]
    )
    yield (
        f"In DP-SGD each record joins each batch with a chance of {number(inputs.batch_size)} in "
        f"{number(inputs.records)}. Its pull on the model is cut to the clipping norm, and noise "
        f"is added. Counting part of a step as a whole, the epochs come to {phases}."
    )
    if inputs.batch_cap:
        yield (
            f"In {chance_text(found.chance_of_full_batch)} of steps the batch cap of "
            f"{number(inputs.batch_cap)} is already reached, so a record that joins pushes "
            f"another out, and shows more. Without the cap ε would be "
            f"{up(found.epsilon_without_cap)}."
        )
    yield (
        "The privacy loss of one step is a matter of chance. Adding up its whole range over "
        f"every step gives ε = {epsilon_text(result)} at δ = {number(result.guarantee.delta)}. "
        "Every rounding on the way is upward"
        + (", by at most 0.5% in all" if found.is_tight else "")
        + "."
    )
    yield (
        "The same sum limits an attacker who guesses whether a given record was used. Of 100 "
        f"records that were, they can flag at most {up(exact(found.advantage) * 100, digits=3)} "
        "more than of 100 that were not. That is their advantage."
    )
    yield about_renyi(result)
    yield about_clipping(result)


def _assumptions(result: TrainingResult) -> Iterator[str]:
    yield from _ASSUMPTIONS
    if result.inputs.batch_cap:
        yield "The number of records is public, and an overfull batch is cut at random."


def _figures(result: TrainingResult) -> Iterator[Figure]:
    inputs, found, needed = result.inputs, result.cost, result.with_noise_needed
    yield from inputs.figures()
    yield cost("sample rate", 1 / inputs.steps_per_epoch)
    yield Figure("steps", result.run.steps, "steps")
    yield cost("epsilon", found.epsilon)
    yield Figure("epsilon is tight", "yes" if found.is_tight else "no")
    yield cost("advantage", found.advantage)
    yield cost("epsilon (renyi)", found.renyi_epsilon)
    yield cost("epsilon without a batch cap", found.epsilon_without_cap)
    yield cost("chance of a full batch", found.chance_of_full_batch if inputs.batch_cap else None)
    yield Figure("steps within the limit", result.steps_that_fit, "steps")
    yield allowance("epochs within the limit", _epochs(result, result.steps_that_fit), "epochs")
    names = ["", *(f"phase {phase.name}: " for phase in inputs.later_phases)]
    for index, name in enumerate(names):
        yield Figure(f"{name}noise multiplier needed", needed.noises[index] if needed else None)
