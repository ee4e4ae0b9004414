"""The choice of technique in words."""

from collections.abc import Iterator

from epsilon_desk.checks.techniques.model import FEWEST_FOR_A_MODEL, TechniqueResult
from epsilon_desk.checks.techniques.rules import Fact, TechniqueRule
from epsilon_desk.foundation.figures import Basis, Figure, cost, round_up
from epsilon_desk.foundation.findings import Findings, Fix, Highlight, Status, Verdict, offer
from epsilon_desk.foundation.guarantee import tempered, weakness_caution
from epsilon_desk.foundation.wording import counted, listed, number, people, sentence_case, up
from epsilon_desk.published.catalogue import Technique

ONE_PARTNER = "Partners must not see the records, yet only one organisation is said to hold data."

_SIDES = {"inputs": "records (inputs)", "outputs": "results (outputs)"}
_ASSUMPTIONS = (
    "The rules are our own judgement. A shortlist starts a talk with your engineers; it is not "
    "a design, and no technique makes a use of data lawful.",
    "Errors are for the easiest case: one yes-or-no question, asked once, with one answer from "
    "each person. Real work needs more people.",
    f"Private training is taken to need {people(FEWEST_FOR_A_MODEL)}, as a rule of thumb.",
    "Each published cost belongs to one task on one set of hardware.",
)


def explain(result: TechniqueResult) -> Findings:
    sources = (each for ruling in result.shortlist for each in ruling.technique.cost.sources)
    return Findings(
        verdict=tempered(_verdict(result), result.errors.guarantee.epsilon),
        highlights=tuple(_highlights(result)),
        fixes=tuple(_fixes(result)),
        cautions=tuple(_cautions(result)),
        steps=tuple(_steps(result)),
        assumptions=_ASSUMPTIONS,
        sources=tuple(sources),
        figures=tuple(_figures(result)),
    )


def about_rules(result: TechniqueResult) -> str:
    return (
        "For each technique, the first row whose conditions hold decides. The rules are our own "
        f"judgement, not a standard. “Too few people” here means under {number(result.fewest)}. "
        "“Local noise can do the job” means that you alone gather statistics, must not see the "
        f"records, and have at least {people(result.fewest_for_local)}."
    )


def protects_text(technique: Technique) -> str:
    return sentence_case(listed([_SIDES[side] for side in technique.protects]))


def when_text(rule: TechniqueRule) -> str:
    return sentence_case(listed([fact.value for fact in rule.when]) or "otherwise")


def partners_are_uncounted(result: TechniqueResult) -> bool:
    return Fact.FROM_PARTNERS in result.facts and result.inputs.parties == 1


def _names(result: TechniqueResult, side: str) -> str:
    return listed([each.name for each in result.recommended_for(side)])


def _verdict(result: TechniqueResult) -> Verdict:
    facts, inputs, outputs = result.facts, _names(result, "inputs"), _names(result, "outputs")
    hide = f"Use {inputs} to keep the raw records hidden"
    if not inputs and Fact.ALL_TRUSTED not in facts:
        hide = "Nothing here is a sure way to train unseen by a provider; use your own computers"
    besides = f" {hide}." if Fact.ALL_TRUSTED not in facts else ""
    if {Fact.EXACT, Fact.PUBLISHED} <= facts:
        return Verdict(
            Status.FAIL,
            "Not differential privacy",
            "No technique hides what you publish exactly about a person: that is a question of "
            f"legal basis. If only totals are published, answer again for those alone.{besides}",
        )
    if Fact.PUBLISHED in facts and not outputs:
        return Verdict(Status.FAIL, "Not with so few people", _about_too_few(result) + besides)
    if not outputs:
        why = (
            "Its noise would spoil exact answers about individuals."
            if Fact.EXACT in facts
            else "It protects what results reveal, and yours are not published."
        )
        if Fact.ALL_TRUSTED in facts:
            hide = "Rely on access control, ordinary encryption and keeping less data"
        return Verdict(Status.MARGINAL, "Not differential privacy", f"{why} {hide}.")
    if inputs == outputs:
        return Verdict(Status.PASS, "Yes", f"{hide} and to limit what the results reveal.")
    limit = f"{outputs} to limit what the results reveal about any one person."
    if Fact.ALL_TRUSTED in facts:
        return Verdict(Status.PASS, "Yes", f"Use {limit}")
    if not inputs:
        return Verdict(Status.MARGINAL, "Only in part", f"Use {limit} {hide}.")
    return Verdict(Status.PASS, "Yes, in combination", f"{hide}, and {limit}")


def _about_too_few(result: TechniqueResult) -> str:
    inputs = result.inputs
    cause = f"a model takes about {people(result.fewest)}"
    if Fact.STATISTICS in result.facts:
        cause = (
            f"a percentage would be off by about {up(result.errors.central(inputs.people))} "
            f"points, and you accept {number(inputs.acceptable_error)}"
        )
    return (
        f"Published results call for differential privacy, but you have {people(inputs.people)}: "
        f"{cause}. You could instead keep the results among those who may see the records."
    )


def _highlights(result: TechniqueResult) -> Iterator[Highlight]:
    if Fact.EXACT in result.facts:
        return
    if Fact.MODEL in result.facts:
        yield Highlight(
            "People needed for a model", number(result.fewest), "a rule of thumb", Basis.ASSUMED
        )
        return
    epsilon, accepted = result.errors.guarantee.epsilon, result.inputs.acceptable_error
    note = f"to be within {counted(accepted, 'point')} at ε = {number(epsilon)}"
    yield Highlight("People needed with central noise", number(result.fewest), note)
    yield Highlight("People needed with local noise", number(result.fewest_for_local), note)


def _fixes(result: TechniqueResult) -> Iterator[Fix]:
    facts = result.facts
    is_stuck = Fact.ALL_TRUSTED not in facts and not result.recommended_for("inputs")
    is_short = {Fact.PUBLISHED, Fact.TOO_FEW} <= facts and not result.recommended_for("outputs")
    if is_short and Fact.EXACT not in facts and not is_stuck:
        yield from offer(f"Gather {people(result.fewest)}", result.inputs, people=result.fewest)
        if Fact.STATISTICS in facts:
            error = round_up(result.errors.central(result.inputs.people))
            label = f"Accept an error of {counted(error, 'point')}"
            yield from offer(label, result.inputs, acceptable_error=error)


def _cautions(result: TechniqueResult) -> Iterator[str]:
    if partners_are_uncounted(result):
        yield f"{ONE_PARTNER} The rules take it that there are several."
    if result.recommended_for("outputs"):
        yield from weakness_caution(result.errors.guarantee.epsilon)
    elif result.recommended_for("inputs"):
        yield "Hiding the records does not hide the result from whoever receives it."


def _steps(result: TechniqueResult) -> Iterator[str]:
    count, errors = result.inputs.people, result.errors
    yield (
        f"With {people(count)} at ε = {number(errors.guarantee.epsilon)}, a percentage is "
        f"typically off by {up(errors.central(count))} points with central noise, and by "
        f"{up(errors.local(count))} with local noise."
    )
    yield f"From your answers: {listed([fact.value for fact in Fact if fact in result.facts])}."
    for _, technique, rule in result.rulings:
        yield f"{sentence_case(technique.name)} is {rule.fit.value}. {rule.because}"


def _figures(result: TechniqueResult) -> Iterator[Figure]:
    inputs, errors = result.inputs, result.errors
    yield from inputs.figures()
    yield cost("error with central noise", errors.central(inputs.people), "points")
    yield cost("error with local noise", errors.local(inputs.people), "points")
    basis = Basis.ASSUMED if Fact.MODEL in result.facts else Basis.COMPUTED
    yield Figure("people needed", result.fewest, "people", basis)
    yield Figure("people needed for local noise", result.fewest_for_local, "people")
    for _, technique, rule in result.rulings:
        yield Figure(f"{technique.name}: fit", rule.fit.value)
        yield Figure(f"{technique.name}: reason", rule.because)
    for _, technique, _ in result.shortlist:
        libraries = ", ".join(each.citation for each in technique.libraries)
        for item, text, basis in (
            ("protects", protects_text(technique), Basis.ASSUMED),
            ("stays exposed", technique.exposed, Basis.ASSUMED),
            ("cost", technique.cost_text, Basis.PUBLISHED),
            ("libraries", libraries, Basis.PUBLISHED),
        ):
            yield Figure(f"{technique.name}: {item}", text, basis=basis)
