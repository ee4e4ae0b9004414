"""The ten points that a statement of a guarantee should make, and what stands around them."""

from collections.abc import Iterator
from fractions import Fraction

from epsilon_desk.checks.claims.questions import questions
from epsilon_desk.checks.risk import sentences
from epsilon_desk.checks.scaling.explanation import error_text
from epsilon_desk.checks.scaling.inputs import Aggregate
from epsilon_desk.checks.training.explanation import SAMPLING, epsilon_text
from epsilon_desk.foundation.figures import Basis, Real
from epsilon_desk.foundation.findings import Highlight
from epsilon_desk.foundation.noise_kind import NoiseKind
from epsilon_desk.foundation.wording import calendar_day, counted, number, quoted, up
from epsilon_desk.ledger import explanation as ledger_explanation
from epsilon_desk.ledger.model import LedgerResult
from epsilon_desk.scenarios.settings import setting, settings
from epsilon_desk.scenarios.views import (
    CLAIM,
    DEFENSES,
    FRONTIER,
    RISK,
    SCALING,
    TECHNIQUES,
    TIMELINE,
    TRAINING,
)
from epsilon_desk_ui.charts.ledger import ledger_plot
from epsilon_desk_ui.documents.assessment.blocks import Assumption, Block, Reply, Section
from epsilon_desk_ui.documents.assessment.dossier import Dossier
from epsilon_desk_ui.documents.details import details

_ENTRIES = 8  # The latest. The ledger's own export has them all.
_NO_LEDGER = "No ledger budget was chosen, so nothing here shows what has really been spent."


def sections(dossier: Dossier) -> list[Section]:
    """All but the last, which is the residual risk."""
    items = {
        "The kind of guarantee": _guarantee(dossier),
        "Who is protected": _unit(dossier),
        "The total over all uses": _total(dossier),
        "Releases without the guarantee": _unprotected(dossier),
        "Mechanism, software and accounting": _mechanism(dossier),
        "Bounds and categories": _bounds(dossier),
        "Error and bias": _error(dossier),
        "Release model and trust": _trust(dossier),
        "Side channels": _side_channels(dossier),
        "The raw data": _raw_data(dossier),
    }
    parts = {
        "What is assessed": _purpose(dossier),
        "The findings in short": _in_short(dossier),
        **{f"{n}. {title}": blocks for n, (title, blocks) in enumerate(items.items(), 1)},
        "A vendor's claim": _claim(dossier),
        "Assumptions and sources": _sources(dossier),
    }
    filled = (Section(title, tuple(blocks)) for title, blocks in parts.items())
    return [section for section in filled if section.blocks]


def _purpose(dossier: Dossier) -> Iterator[Block]:
    yield dossier.reply("purpose")
    if dossier.scenario.notes:
        yield Reply("The scenario's notes", dossier.scenario.notes)


def _in_short(dossier: Dossier) -> Iterator[Block]:
    yield from (each.in_short for each in dossier.verdicts())
    yield "Each is explained below. The risk that remains is set out last."


def _guarantee(dossier: Dossier) -> Iterator[Block]:
    scenario = dossier.scenario
    yield (
        "The guarantee is differential privacy: one protected unit's data can change a result "
        "only slightly. ε says how much privacy is lost, and smaller is more private. δ is a tiny "
        "slack in that promise. The ε below is not the total over all uses of the data."
    )
    yield from settings(scenario.guarantee, "epsilon", "delta")
    if scaling := dossier.results.get(SCALING):
        is_pure = scenario.scaling.noise == NoiseKind.LAPLACE
        kind = "Pure: ε alone, with δ = 0" if is_pure else "Approximate: ε with the δ above"
        size = "its scale" if is_pure else "its standard deviation"
        yield Highlight("The published figure's guarantee", kind)
        yield Highlight("Noise on its total", error_text(scaling, scaling.noise_on_total), size)
    if training := dossier.results.get(TRAINING):
        yield from settings(scenario.training)
        yield Highlight("Training steps", number(training.run.steps))
        note = "converted from those parameters, at the δ above"
        yield Highlight("The training run's ε", epsilon_text(training), note)
    yield from dossier.finding(TRAINING)


def _unit(dossier: Dossier) -> Iterator[Block]:
    scenario, case = dossier.scenario, dossier.results[RISK].case
    yield from settings(scenario.guarantee, "unit", "household_size")
    yield from settings(scenario.scaling, "rows_per_person")
    yield from settings(scenario.risk, "covers", "events_per_day", "days_per_year")
    promise = "None" if case.person.is_void else sentences.promise(case.person)
    judged = setting(scenario.risk, "subject").value
    yield Highlight(f"The guarantee for {sentences.whom(case)}", promise, f"Judged: {judged}")
    yield dossier.reply("cap")


def _total(dossier: Dossier) -> Iterator[Block]:
    if timeline := dossier.results.get(TIMELINE):
        inputs, outlook = timeline.inputs, timeline.chosen
        yield (
            "The plan counts the queries and scheduled spends below, and nothing else. The "
            "published figure and any tuning runs count only if they are among them."
        )
        yield from settings(inputs)
        planned = _total_text(outlook.epsilon_at_horizon, outlook.delta_at_horizon)
        span = counted(inputs.horizon, "day")
        yield Highlight("The plan's total", planned, f"in {span}, if nothing were refused")
        lifetime = _total_text(timeline.lifetime_epsilon, timeline.lifetime_delta)
        yield Highlight("Planned lifetime total", lifetime, "if every budget is spent and enforced")
        yield from dossier.finding(TIMELINE)
    yield from _recorded(dossier, dossier.ledger) if dossier.ledger else [_NO_LEDGER]
    yield dossier.reply("other_uses")


def _recorded(dossier: Dossier, ledger: LedgerResult) -> Iterator[Block]:
    book, findings = ledger.book, ledger_explanation.explain(ledger)
    terms = book.budget.terms
    yield f"Apart from any plan, this is what was really spent from {quoted(terms.name)}."
    yield from settings(terms)
    yield from findings.highlights
    yield Highlight("Lifetime δ", up(min(ledger.lifetime.total.delta, Fraction(1))))
    for other in (each.budget.terms for each in ledger.lifetime.left_out):
        uncounted = f"Not in the lifetime total, as its ε is for each {other.unit}"
        yield Highlight(f"Budget “{other.name}”", uncounted, basis=Basis.INPUT)
    for entry in [each for each in book.entries if book.standing_of(each) == "spent"][-_ENTRIES:]:
        assert entry.cost
        price = _total_text(entry.cost.epsilon, entry.cost.delta)
        note = calendar_day(entry.day) + (f", for “{entry.group}” only" if entry.group else "")
        yield Highlight(
            f"Entry {entry.number} of {len(book.entries)}: {entry.purpose}", price, note
        )
    yield dossier.standing(ledger)
    yield ledger_plot(ledger)


def _unprotected(dossier: Dossier) -> Iterator[Block]:
    yield "Anything else that is released from the same data can undo the guarantee."
    if SCALING in dossier.results and dossier.scenario.scaling.statistic == Aggregate.MEAN:
        yield "The published mean treats as public who is in each group, and how many they are."
    yield dossier.reply("unprotected")


def _mechanism(dossier: Dossier) -> Iterator[Block]:
    scenario = dossier.scenario
    if SCALING in dossier.results:
        yield setting(scenario.scaling, "statistic")
        yield setting(scenario.scaling, "noise")
    if TIMELINE in dossier.results:
        yield setting(scenario.timeline, "method")
    if TRAINING in dossier.results:
        yield Highlight("Training", "DP-SGD with Gaussian noise", basis=Basis.ASSUMED)
        yield Highlight("Sampling", SAMPLING, basis=Basis.ASSUMED)
    yield (
        "Epsilon Desk did the accounting: by closed formulas where they exist, and otherwise "
        "from the whole distribution of the privacy loss, rounding up. It has not seen the "
        "software that adds the noise."
    )
    yield dossier.reply("software")


def _bounds(dossier: Dossier) -> Iterator[Block]:
    scaling = dossier.scenario.scaling
    if SCALING in dossier.results:
        yield from settings(scaling, "lower_bound", "upper_bound", "groups")
    if TRAINING in dossier.results:
        yield setting(dossier.scenario.training, "clipping_norm")
    yield "The guarantee holds only if these were chosen without looking at the private data."
    yield dossier.reply("bounds")


def _error(dossier: Dossier) -> Iterator[Block]:
    if SCALING in dossier.results:
        yield from dossier.finding(SCALING)
        yield setting(dossier.scenario.scaling, "people")
        yield from dossier.evidence(SCALING)
        yield (
            "The noise is the same for every group, so the smallest are hurt most. Cutting "
            "values to the bounds adds a bias that these errors leave out."
        )
    if FRONTIER in dossier.results:
        yield from dossier.finding(FRONTIER)
        yield from FRONTIER.key_figures(dossier.results[FRONTIER])[:2]
        yield from details(FRONTIER, dossier.results[FRONTIER])[:1]
        yield "Private training often costs small groups more accuracy than the average shows."
    yield dossier.reply("bias")


def _trust(dossier: Dossier) -> Iterator[Block]:
    if TIMELINE in dossier.results:
        yield setting(dossier.scenario.timeline, "queries_per_day")
    if TECHNIQUES in dossier.results:
        names = ("hidden_from", "published", "parties", "people", "acceptable_error")
        yield from settings(dossier.scenario.techniques, *names)
        yield from details(TECHNIQUES, dossier.results[TECHNIQUES])
    yield from dossier.finding(TECHNIQUES)
    yield dossier.reply("trust")


def _side_channels(dossier: Dossier) -> Iterator[Block]:
    yield (
        "The calculations take the noise to be ideal. A real system can leak through "
        "floating-point rounding, the time that an answer takes, or its error messages."
    )
    yield dossier.reply("side_channels")


def _raw_data(dossier: Dossier) -> Iterator[Block]:
    yield "Differential privacy protects results. It does nothing for the data behind them."
    if defenses := dossier.results.get(DEFENSES):
        for layer in defenses.current.layers:
            yield Highlight(
                f"Defense “{layer.name}”", f"Against: {layer.threat}", basis=Basis.INPUT
            )
        yield from DEFENSES.key_figures(defenses)[:2]
    yield from dossier.finding(DEFENSES)
    yield dossier.reply("raw_data")


def _claim(dossier: Dossier) -> Iterator[Block]:
    if not dossier.has_claim:
        return
    result = dossier.results[CLAIM]
    yield from dossier.finding(CLAIM)
    yield from settings(result.inputs)
    yield from details(CLAIM, result)
    for rank, question in enumerate(questions(result), 1):
        yield f"Question {rank} for them: {question}"


def _sources(dossier: Dossier) -> Iterator[Block]:
    used = (
        SCALING,
        FRONTIER,
        DEFENSES,
        TIMELINE,
        TRAINING,
        RISK,
        *([CLAIM] if dossier.has_claim else []),
    )
    findings = [dossier.findings[view] for view in used if view in dossier.findings]
    findings += [ledger_explanation.explain(dossier.ledger)] if dossier.ledger else []
    yield from dict.fromkeys(Assumption(text) for each in findings for text in each.assumptions)
    yield from dict.fromkeys(source for each in findings for source in each.sources)


def _total_text(epsilon: Real, delta: Real) -> str:
    return f"ε = {up(epsilon)} with δ = {up(delta)}"
