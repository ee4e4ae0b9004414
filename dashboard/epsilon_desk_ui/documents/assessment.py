"""What the privacy-technique section of an impact assessment says. `word` writes it out."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from epsilon_desk.figures import Basis, Real
from epsilon_desk.findings import Highlight, Source, Status, Verdict
from epsilon_desk.ledger import explanation as ledger_explanation
from epsilon_desk.ledger.model import LedgerResult
from epsilon_desk.ledger.workings import EXCEEDED_FILTER
from epsilon_desk.phrasing import counted, number, quoted, up
from epsilon_desk.planning.scaling.explanation import error_text
from epsilon_desk.planning.training.explanation import SAMPLING, epsilon_text
from epsilon_desk.review.claims.questions import questions
from epsilon_desk.review.risk import sentences
from epsilon_desk.scenarios.scenario import Scenario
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
    View,
    covered,
)
from epsilon_desk_ui.charts.ledger import ledger_plot
from epsilon_desk_ui.charts.plot import Plot
from epsilon_desk_ui.charts.views import plot_of
from epsilon_desk_ui.documents.details import details
from epsilon_desk_ui.documents.imprint import untouched_caution


class Finding(NamedTuple):
    question: str
    verdict: Verdict
    cautions: tuple[str, ...]


class Reply(NamedTuple):
    """The officer's own words. With none, it is a gap."""

    question: str
    text: str
    hint: str = ""


class Assumption(NamedTuple):
    text: str


# Text is a paragraph, and highlights that follow one another share a table.
Block = str | Highlight | Finding | Reply | Plot | Assumption | Source


@dataclass(frozen=True)
class Section:
    title: str
    blocks: tuple[Block, ...]


class Assessment:
    """Each method that yields blocks fills one section, from the views that are covered."""

    def __init__(self, scenario: Scenario, ledger: LedgerResult | None = None) -> None:
        self.scenario, self._ledger = scenario, ledger
        self._results = {view: view.assess(scenario) for view in covered(scenario)}
        self._findings = {view: view.explain(result) for view, result in self._results.items()}

    def sections(self) -> list[Section]:
        """All but the last, which is `residual_risk`."""
        items = {
            "The kind of guarantee": self._guarantee(),
            "Who is protected": self._unit(),
            "The total over all uses": self._total(),
            "Releases without the guarantee": self._unprotected(),
            "Mechanism, software and accounting": self._mechanism(),
            "Bounds and categories": self._bounds(),
            "Error and bias": self._error(),
            "Release model and trust": self._trust(),
            "Side channels": self._side_channels(),
            "The raw data": self._raw_data(),
        }
        parts = {
            "What is assessed": self._purpose(),
            **{f"{n}. {title}": blocks for n, (title, blocks) in enumerate(items.items(), 1)},
            "A vendor's claim": self._claim(),
            "Assumptions and sources": self._sources(),
        }
        filled = (Section(title, tuple(blocks)) for title, blocks in parts.items())
        return [section for section in filled if section.blocks]

    def residual_risk(self) -> Section:
        return Section("Residual risk", tuple(self._residual_risk()))

    def _purpose(self) -> Iterator[Block]:
        yield self._reply("purpose")
        if self.scenario.notes:
            yield Reply("The scenario's notes", self.scenario.notes)

    def _guarantee(self) -> Iterator[Block]:
        scenario = self.scenario
        yield (
            "The guarantee is differential privacy: a result would be almost the same with or "
            "without any one protected unit. ε says how much privacy is lost, and smaller is more "
            "private. δ is a tiny slack in that promise. The ε below is for one published figure "
            "or one model; section 3 has the total."
        )
        yield from (setting(scenario.guarantee, name) for name in ("epsilon", "delta"))
        if scaling := self._results.get(SCALING):
            is_pure = scenario.scaling.noise == "laplace"
            kind = "Pure: ε alone, with δ = 0" if is_pure else "Approximate: ε with the δ above"
            size = "its scale" if is_pure else "its standard deviation"
            yield Highlight("The published figure's guarantee", kind)
            yield Highlight("Noise on its total", error_text(scaling, scaling.noise_on_total), size)
        if training := self._results.get(TRAINING):
            yield from settings(scenario.training)
            yield Highlight("Training steps", number(training.run.steps))
            note = "converted from those parameters, at the δ above"
            yield Highlight("The training run's ε", epsilon_text(training), note)
        yield from self._finding(TRAINING)

    def _unit(self) -> Iterator[Block]:
        scenario, case = self.scenario, self._results[RISK].case
        for inputs, names in (
            (scenario.guarantee, ("unit", "household_size")),
            (scenario.scaling, ("rows_per_person",)),
            (scenario.risk, ("covers", "events_per_day", "days_per_year")),
        ):
            yield from (setting(inputs, name) for name in names if name not in inputs.idle_fields)
        promise = "None" if case.person.is_void else sentences.promise(case.person)
        judged = setting(scenario.risk, "subject").value
        yield Highlight(f"The guarantee for {sentences.whom(case)}", promise, f"Judged: {judged}")
        yield self._reply("cap")

    def _total(self) -> Iterator[Block]:
        if timeline := self._results.get(TIMELINE):
            inputs, outlook = timeline.inputs, timeline.chosen
            yield (
                "The plan counts the queries and scheduled spends below, and nothing else. The "
                "published figure and any tuning runs count only if they are among them."
            )
            yield from settings(inputs)
            planned = _promise(outlook.epsilon_at_horizon, outlook.delta_at_horizon)
            span = counted(inputs.horizon, "day")
            yield Highlight("The plan's total", planned, f"in {span}, if nothing were refused")
            lifetime = _promise(timeline.lifetime_epsilon, timeline.lifetime_delta)
            yield Highlight("Lifetime total", lifetime, "if every budget is spent and enforced")
            yield from self._finding(TIMELINE)
        yield from self._recorded(self._ledger) if self._ledger else [_NO_LEDGER]
        yield self._reply("other_uses")

    def _recorded(self, ledger: LedgerResult) -> Iterator[Block]:
        terms, findings = ledger.book.budget.terms, ledger_explanation.explain(ledger)
        yield f"The ledger records what has really been spent from {quoted(terms.name)}."
        yield from settings(terms)
        yield from findings.highlights
        unit = self.scenario.guarantee.unit
        unlike = f"This budget is for each {terms.unit}, but the scenario protects each {unit}."
        cautions = (*findings.cautions, *[unlike] * (terms.unit != unit))
        yield Finding(_LEDGER_QUESTION, ledger_explanation.standing(ledger), cautions)
        yield ledger_plot(ledger)

    def _unprotected(self) -> Iterator[Block]:
        yield "Anything else that is released from the same data can undo the guarantee."
        if SCALING in self._results and self.scenario.scaling.statistic == "mean":
            yield "The published mean treats as public who is in each group, and how many they are."
        yield self._reply("unprotected")

    def _mechanism(self) -> Iterator[Block]:
        scenario = self.scenario
        if SCALING in self._results:
            yield setting(scenario.scaling, "statistic")
            yield setting(scenario.scaling, "noise")
        if TIMELINE in self._results:
            yield setting(scenario.timeline, "method")
        if TRAINING in self._results:
            yield Highlight("Training", "DP-SGD with Gaussian noise", basis=Basis.ASSUMED)
            yield Highlight("Sampling", SAMPLING, basis=Basis.ASSUMED)
        yield (
            "Epsilon Desk did the accounting: by closed formulas where they exist, and otherwise "
            "from the whole distribution of the privacy loss, rounding up. It has not seen the "
            "software that adds the noise."
        )
        yield self._reply("software")

    def _bounds(self) -> Iterator[Block]:
        scaling = self.scenario.scaling
        if SCALING in self._results:
            bounds = [
                each for each in ("lower_bound", "upper_bound") if each not in scaling.idle_fields
            ]
            yield from (setting(scaling, name) for name in bounds)
            for group in scaling.groups:
                yield setting(group, "people", f"People in “{group.name}”")
        if TRAINING in self._results:
            yield setting(self.scenario.training, "clipping_norm")
        yield "The guarantee holds only if these were chosen without looking at the private data."
        yield self._reply("bounds")

    def _error(self) -> Iterator[Block]:
        if SCALING in self._results:
            yield from self._finding(SCALING)
            yield setting(self.scenario.scaling, "people")
            yield from self._evidence(SCALING)
            yield (
                "The noise is the same for every group, so the smallest are hurt most. Cutting "
                "values to the bounds adds a bias that these errors leave out."
            )
        if FRONTIER in self._results:
            yield from self._finding(FRONTIER)
            yield from FRONTIER.key_figures(self._results[FRONTIER])[:2]
            yield from details(FRONTIER, self._results[FRONTIER])[:1]
            yield "Private training often costs small groups more accuracy than the average shows."
        yield self._reply("bias")

    def _trust(self) -> Iterator[Block]:
        if TIMELINE in self._results:
            yield setting(self.scenario.timeline, "queries_per_day")
        if TECHNIQUES in self._results:
            names = ("hidden_from", "published", "parties", "people", "acceptable_error")
            yield from (setting(self.scenario.techniques, name) for name in names)
            yield from details(TECHNIQUES, self._results[TECHNIQUES])
        yield from self._finding(TECHNIQUES)
        yield self._reply("trust")

    def _side_channels(self) -> Iterator[Block]:
        yield (
            "The calculations take the noise to be ideal. A real system can leak through "
            "floating-point rounding, the time that an answer takes, or its error messages."
        )
        yield self._reply("side_channels")

    def _raw_data(self) -> Iterator[Block]:
        yield "Differential privacy protects results. It does nothing for the data behind them."
        if defenses := self._results.get(DEFENSES):
            for layer in defenses.current.layers:
                yield Highlight(
                    f"Defense “{layer.name}”", f"Against: {layer.threat}", basis=Basis.INPUT
                )
            yield from DEFENSES.key_figures(defenses)[:2]
        yield from self._finding(DEFENSES)
        yield self._reply("raw_data")

    def _claim(self) -> Iterator[Block]:
        if not self._has_claim:
            return
        result = self._results[CLAIM]
        yield from self._finding(CLAIM)
        yield from settings(result.inputs)
        yield from details(CLAIM, result)
        for rank, question in enumerate(questions(result), 1):
            yield f"Question {rank} for them: {question}"

    def _sources(self) -> Iterator[Block]:
        used = (SCALING, FRONTIER, DEFENSES, TIMELINE, TRAINING, RISK, *[CLAIM] * self._has_claim)
        findings = [self._findings[view] for view in used if view in self._findings]
        findings += [ledger_explanation.explain(self._ledger)] if self._ledger else []
        yield from dict.fromkeys(Assumption(text) for each in findings for text in each.assumptions)
        yield from dict.fromkeys(source for each in findings for source in each.sources)

    def _residual_risk(self) -> Iterator[Block]:
        result = self._results[RISK]
        yield from self._finding(RISK)
        yield sentences.WORST_CASE
        yield from settings(result.case.inputs)
        yield from self._evidence(RISK)
        if totals := list(self._risk_of_totals()):
            yield "Every further use of the data adds to that. Against the totals of section 3:"
            yield from totals
        if unmet := [each for each in self._verdicts() if each[1].status is not Status.PASS]:
            yield "These questions, answered above, did not pass:"
            yield from (Highlight(question, verdict.label) for question, verdict in unmet)
        yield self._reply("residual_risk")

    def _risk_of_totals(self) -> Iterator[Block]:
        attack, unit = self._results[RISK].case.attack, self.scenario.guarantee.unit

        def risk(label: str, epsilon: Real, delta: Real, unit: str) -> Highlight:
            right = sentences.in_100(attack.success_after(epsilon, delta))
            note = f"at ε = {up(epsilon)} for each {unit}, by any method"
            return Highlight(label, f"Right up to {right} times in 100", note)

        if timeline := self._results.get(TIMELINE):
            lifetime = timeline.lifetime_epsilon, timeline.lifetime_delta
            yield risk("The same attack, on the planned lifetime total", *lifetime, unit)
        if ledger := self._ledger:
            total, unit = ledger.lifetime.total, ledger.book.budget.terms.unit
            yield risk("The same attack, on all that is recorded", total.loss, total.delta, unit)
            if not ledger.lifetime.is_guaranteed:
                yield EXCEEDED_FILTER

    def _verdicts(self) -> Iterator[tuple[str, Verdict]]:
        for view, findings in self._findings.items():
            if view is not CLAIM or self._has_claim:
                yield view.question, findings.verdict
        if self._ledger:
            yield _LEDGER_QUESTION, ledger_explanation.standing(self._ledger)

    @property
    def _has_claim(self) -> bool:
        claim = self.scenario.claim
        return CLAIM in self._results and bool(claim.claimed_epsilon or claim.claimed_rho)

    def _finding(self, view: View[Any]) -> Iterator[Finding]:
        if findings := self._findings.get(view):
            cautions = (*findings.cautions, *untouched_caution(view, self.scenario))
            yield Finding(view.question, findings.verdict, cautions)

    def _evidence(self, view: View[Any]) -> Iterator[Block]:
        yield from self._findings[view].highlights
        yield from details(view, self._results[view])
        if plot := plot_of(view, self._results[view]):
            yield plot

    def _reply(self, name: str) -> Reply:
        field = self.scenario.answers.field_at(name)
        return Reply(field.label, self.scenario.answers.value_at(name), field.help)


_LEDGER_QUESTION = "Is the recorded spending within its budget?"
_NO_LEDGER = "No ledger budget was chosen, so nothing here shows what has really been spent."


def _promise(epsilon: Real, delta: Real) -> str:
    return f"ε = {up(epsilon)} with δ = {up(delta)}"
