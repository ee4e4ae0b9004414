"""A model trial's verdict, and what stands beside it."""

from collections.abc import Iterator

from epsilon_desk.foundation.figures import Basis
from epsilon_desk.foundation.findings import Findings, Fix, Highlight, Status, Verdict, offer
from epsilon_desk.foundation.guarantee import weakness_caution
from epsilon_desk.foundation.wording import listed, number
from epsilon_desk.trials import workings
from epsilon_desk.trials.assessment import TrialOutcome, TrialResult
from epsilon_desk.trials.sweep import Measurement
from epsilon_desk.trials.wording import in_percent, percent, spread

QUESTION = "What would privacy cost our model?"
INTERNAL = (
    "For internal use. A trial reads the raw data, so ε protects none of its figures. Each ε is "
    "that of one training row in one training run, with the number of rows and the columns' "
    "scaling and categories taken as public. No model is exported."
)


def explain(result: TrialResult) -> Findings:
    return Findings(
        verdict=_verdict(result),
        highlights=tuple(_highlights(result)),
        fixes=tuple(_fixes(result)),
        cautions=tuple(_cautions(result)),
        steps=tuple(workings.steps(result)),
        assumptions=workings.ASSUMPTIONS,
        sources=workings.SOURCES,
    )


def _verdict(result: TrialResult) -> Verdict:
    lowest, judged, limit = result.lowest_useful, result.judged, number(result.guarantee.epsilon)
    baseline = result.baseline.scores
    guessing = (
        f"the {percent(result.commonest_accuracy)} of always answering {result.problem.commonest}"
    )
    if result.outcome is TrialOutcome.NOTHING_LEARNED:
        sentence = (
            f"Even without privacy the model is right {percent(baseline.accuracy)} of the time, "
            f"which does not clearly beat {guessing}."
        )
        if judged and baseline.auc and judged.scores.auc:
            sentence += (
                f" If it only has to rank cases, go by AUC: {percent(judged.scores.auc)} at "
                f"ε = {limit}, against {percent(baseline.auc)} without privacy."
            )
        return Verdict(Status.FAIL, "No, but privacy is not the cause", sentence)
    takes = (
        f"Of those tried, the lowest ε that is accurate enough is {number(lowest.epsilon)}."
        if lowest
        else "No ε that was tried is accurate enough."
    )
    if result.outcome is TrialOutcome.NOT_TRIED or not judged:
        sentence = f"No model has been trained at ε = {limit}."
        return Verdict(
            Status.UNKNOWN, "Not tried at your limit", f"{sentence} {takes if judged else ''}"
        )
    if result.outcome is TrialOutcome.NOT_MET:
        return Verdict(
            Status.FAIL, "Not within your limit", f"{_at(result, judged, guessing)} {takes}"
        )
    assert lowest
    shown = judged if result.is_useful(judged) else lowest
    sentence = _at(result, shown, guessing)
    if lowest is not shown:
        sentence += f" It is accurate enough even at ε = {number(lowest.epsilon)}."
    if result.outcome is TrialOutcome.MET_FOR_ONE_ROW:
        return Verdict(Status.MARGINAL, "Only under weaker terms than yours", sentence)
    return Verdict(Status.PASS, "Yes: a private model is useful", sentence)


def _at(result: TrialResult, measurement: Measurement, guessing: str) -> str:
    scores = measurement.scores
    start = (
        f"At ε = {number(measurement.epsilon)} it is right {percent(scores.accuracy)} of the time"
    )
    if not scores.clearly_beats_the_commonest:
        return f"{start}, which does not clearly beat {guessing}."
    baseline, share = percent(result.baseline.scores.accuracy), result.share_kept(measurement)
    keeps = f"keeps {percent(share)} of" if share < 1 else "is no worse than"
    kept = f"{start}. That {keeps} the {baseline} without privacy"
    if result.is_useful(measurement):
        return f"{kept}, and clearly beats {guessing}."
    return f"{kept}, and you need {number(result.demands.required_share)}%."


def _highlights(result: TrialResult) -> Iterator[Highlight]:
    def tile(label: str, measurement: Measurement) -> Highlight:
        scores = measurement.scores
        return Highlight(
            label, percent(scores.accuracy), f"AUC {percent(scores.auc)}", Basis.MEASURED
        )

    if judged := result.judged:
        at = f"ε = {number(judged.epsilon)}"
        yield tile(f"DP-SGD, {at}", judged)
        yield from (
            tile(f"PATE, {at}", each) for each in result.pate if each.epsilon == judged.epsilon
        )
    yield tile("Without privacy", result.baseline)
    yield Highlight(
        "Commonest answer", percent(result.commonest_accuracy), "AUC 50.0%", Basis.MEASURED
    )
    if judged and len(judged.models) > 1:
        note = f"DP-SGD, over {len(judged.models)} runs"
        yield Highlight("Spread", spread(judged.scores.accuracies), note, Basis.MEASURED)


def _fixes(result: TrialResult) -> Iterator[Fix]:
    if result.outcome is not TrialOutcome.NOT_MET or not (judged := result.judged):
        return
    if judged.scores.clearly_beats_the_commonest:
        share = in_percent(result.share_kept(judged))
        yield from offer(f"Accept {number(share)}%", result.demands, required_share=share)


def _cautions(result: TrialResult) -> Iterator[str]:
    yield from weakness_caution(result.guarantee.epsilon)
    if result.giveaways:
        names = listed([each.label for each in result.giveaways[:3]], "or")
        yield (
            f"{names} alone all but gives the answer away. Leave out any column that will not be "
            "known when the model is used."
        )
    if result.guarantee.people_protected_together > 1:
        yield "These ε protect one row. A household's would be larger."
    elif result.problem.repeating:
        yield (
            f"Values repeat in {result.problem.repeating[0].label}. If one person has several "
            "rows, their ε is larger than shown, and accuracy may look better than it is."
        )
    if (
        result.audit
        and result.audit.baseline.shows_leakage
        and result.judged
        and result.share_kept(result.judged) > 1
    ):
        yield "Without privacy the model memorises its training rows, which makes it easy to match."
    if result.outcome is TrialOutcome.NOT_MET:
        within = (each for each in result.pate if each.epsilon <= result.guarantee.epsilon)
        if student := next(filter(result.is_useful, within), None):
            yield f"PATE would do at ε = {number(student.epsilon)}, if some rows can be public."
