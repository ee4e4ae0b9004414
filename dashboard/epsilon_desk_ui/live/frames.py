"""All that a check shows at one position of its sliders.

The page, the preview in mid-drag and the interactive file are all drawn from a Frame, so they
cannot disagree.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from pydantic_core import to_json

from epsilon_desk.checks.check import Check, Outcome
from epsilon_desk.checks.scaling.check import SCALING
from epsilon_desk.checks.scaling.model import MARGINAL_FACTOR
from epsilon_desk.checks.scaling.simulation import Simulation, simulate
from epsilon_desk.foundation.plot import Plot
from epsilon_desk.scenarios.exploring import pin
from epsilon_desk.scenarios.exploring.protection import what_it_buys
from epsilon_desk.scenarios.exploring.sliders import Position, moved
from epsilon_desk.scenarios.own_work import not_hers
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk_ui.framework import markup, vega
from epsilon_desk_ui.framework.captions import Caption, caption
from epsilon_desk_ui.framework.escaping import Markup, escape

ABOUT_TRACKS = "A slider's colours show the answer above at each value."
_LEVELS = 5


class Frame(NamedTuple):
    """`parts` is the markup for each place that `markup.live` names."""

    outcome: Outcome[Any]
    plot: Plot
    parts: dict[str, Markup]

    def as_json(self) -> str:
        status = self.outcome.findings.verdict.status
        frame = {"status": status, "drawing": vega.drawing(self.plot), "parts": self.parts}
        return to_json(frame).decode()


@dataclass(frozen=True)
class View:
    check: Check[Any]
    scenario: Scenario
    sliders: Sequence[str]
    pinned: Scenario | None = None

    def frame(self, position: Position | None = None) -> Frame:
        outcome = self._run(moved(self.check, self.scenario, position or {}))
        pinned = self._pinned_outcome
        plot = self.check.chart_with_pin(outcome.result, pinned.result) if pinned else outcome.chart
        assert plot
        return Frame(outcome, plot, dict(self._parts(outcome)))

    def _run(self, scenario: Scenario) -> Outcome[Any]:
        return self.check.run(scenario, beside=scenario.checks)

    @cached_property
    def _pinned_outcome(self) -> Outcome[Any] | None:
        return self._run(self.pinned) if self.pinned else None

    def _parts(self, outcome: Outcome[Any]) -> Iterator[tuple[str, Markup]]:
        findings = outcome.findings
        yield "verdict", markup.verdict(findings.verdict, findings.cautions)
        yield "highlights", markup.highlights(findings.highlights)
        if self.check is SCALING:
            yield "simulation", _strip(simulate(outcome.result))
        if self._pinned_outcome:
            yield "pin", markup.paragraph(pin.difference(self._pinned_outcome, outcome), "ed-pin")
        for path in self.sliders:
            if sentence := what_it_buys(outcome, path):
                yield path, escape(sentence)


def caption_of(outcome: Outcome[Any]) -> Caption:
    check, scenario = outcome.check, outcome.scenario
    assert isinstance(scenario, Scenario)
    is_draft = not_hers(scenario, [check]).is_draft
    values = "values that include the made-up example" if is_draft else "the values entered"
    return caption(check.question, outcome.findings, f"Computed from {values}.")


def _strip(simulation: Simulation) -> Markup:
    """The strip spans the marginal zone either side of the true figure. Beyond it, dots pile up."""
    dot = Markup('<i style="--x:%.3f;--y:%d" title="%s"></i>')
    dots = (
        dot % (max(-1, min(miss / MARGINAL_FACTOR, 1)), 2 * rank % _LEVELS, figure)
        for rank, (miss, figure) in enumerate(
            zip(simulation.misses, simulation.figures, strict=True)
        )
    )
    return Markup(
        '<div class="ed-strip" aria-hidden="true">{}</div>'
        '<p class="ed-hint"><b>Twenty simulated figures that might be published.</b> {}</p>'
    ).format(markup.joined(dots), simulation.sentence)
