"""Noise and hiding side by side, in words. Only `traced` gives true values."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from epsilon_desk.foundation.findings import Source
from epsilon_desk.foundation.wording import counted, listed, number, quoted
from epsilon_desk.release.rehearsal.errors import Cause, Errors
from epsilon_desk.release.rehearsal.hiding import Hiding, table_of_counts
from epsilon_desk.release.rehearsal.result import Assessment

SOURCES = (
    Source("CMS, cell size suppression policy", "https://resdac.org/node/1506"),
    Source("ACRO, whose default threshold is 10", "https://github.com/AI-SDC/ACRO"),
)
STEPS = (
    "Under hiding, zeros are shown and small totals are hidden too. A hidden cell can be worked "
    "out if linear programming leaves it one whole value, given all that is shown and that no "
    "count is negative. A reader who also knows the rule can work out more.",
    "Further cells are chosen for one exposed cell at a time, so a few less might do.",
)
_MOST_TRACED = 6


@dataclass(frozen=True)
class Comparison:
    found: Assessment
    hiding: Hiding

    @cached_property
    def _counts(self) -> Errors:
        return table_of_counts(self.found.rehearsal)

    @property
    def figures(self) -> int:
        return int(self._counts.is_figure.sum())

    @property
    def usable_with_noise(self) -> int:
        return int(self._counts.are_usable(self.found.good).sum())

    def usable_with_hiding(self, *, with_further: bool) -> int:
        margin = self.hiding.margin(with_further=with_further).reshape(self._counts.truth.shape)
        return int(self._counts.are_usable(self.found.good, margin).sum())

    @property
    def conclusion(self) -> str:
        noise, hidden = self.usable_with_noise, self.usable_with_hiding(with_further=True)
        how = (
            "Even with enough hidden to protect every small count, it"
            if self.hiding.further
            else "It"
        )
        kept = f"{how} keeps {counted(hidden, 'usable figure')}"
        limit = "But it gives no guarantee against a reader who has other tables or knowledge."
        if hidden == noise:
            return f"Both keep {counted(noise, 'usable figure')}. Only noise gives a guarantee."
        if hidden < noise:
            at_most = "at most " if self.hiding.is_sampled else ""
            return (
                f"Noise serves this table better. It keeps {counted(noise, 'usable figure')} "
                f"against {at_most}{hidden:,} with careful hiding, and only noise gives a "
                "guarantee."
            )
        if self.hiding.is_sampled and self.hiding.further:
            return (
                f"Hiding keeps at most {counted(hidden, 'usable figure')} against {noise:,} with "
                "noise. More would have to be hidden than the sample shows, so neither is clearly "
                "better."
            )
        is_capped = self.found.spoilt_by[Cause.CAP] > self.found.spoilt_by.total() / 2
        mend = " and this cap, which a fix may mend" if is_capped else ""
        return (
            f"Hiding serves this table better. {kept} against {noise:,} with noise{mend}. {limit}"
        )

    @property
    def about_the_attack(self) -> str:
        hiding, plan = self.hiding, self.found.rehearsal.plan
        if not hiding.hidden_cells:
            return f"No count is above 0 and under {hiding.rule.hide_under}, so none is hidden."
        totals = f" and {counted(hiding.hidden_totals, 'total')}" if hiding.hidden_totals else ""
        hidden = f"The rule hides {counted(hiding.hidden_cells, 'cell')}{totals}."
        if not plan.with_totals:
            return f"{hidden} With no totals, none can be worked out from this table alone."
        among = "Of those cells,"
        if hiding.is_sampled:
            among = f"That is too many to examine. In a random sample of {hiding.attacked},"
        stop = f" Hiding {hiding.further:,} more would stop that." if hiding.further else ""
        also = (
            f", and of the hidden totals, {hiding.exposed_totals:,} can"
            if hiding.exposed_totals
            else ""
        )
        exposed = f"{hiding.exposed:,}" if hiding.exposed else "none"
        return f"{hidden} {among} {exposed} can be worked out from the totals{also}.{stop}"

    def side_by_side(self) -> list[list[str]]:
        """A heading, and then a row for each thing that is compared."""
        hiding, epsilon = self.hiding, number(self.found.rehearsal.plan.epsilon)
        of, hidden = f" of {self.figures:,}", int(hiding.is_hidden.sum())
        about = "About " if hiding.is_sampled else ""
        error = "Up to 2, from rounding" if hiding.rule.round_to_5 else "None"
        safe = "No guarantee against other tables or knowledge"
        columns = [
            ["Method", "Usable counts", "Hidden", "Cells worked out", "Error", "Protection"],
            [
                f"Noise, at ε = {epsilon}",
                f"{self.usable_with_noise:,}{of}",
                "None",
                "None",
                "In every figure",
                "The loss is limited by ε, whatever a reader knows",
            ],
            [
                f"Hiding under {hiding.rule.hide_under}",
                f"{self.usable_with_hiding(with_further=False):,}{of}",
                f"{hidden:,}" if hidden else "None",
                f"{about}{hiding.worked_out:,}" if hiding.exposed else self._none_found,
                error,
                "Broken by the table's own totals" if hiding.further else safe,
            ],
        ]
        if hiding.further:
            at_most, at_least = ("At most ", "At least ") if hiding.is_sampled else ("", "")
            columns.append(
                [
                    "Hiding further cells too",
                    f"{at_most}{self.usable_with_hiding(with_further=True):,}{of}",
                    f"{at_least}{hidden + hiding.further:,}",
                    self._none_found,
                    error,
                    safe,
                ]
            )
        return [list(row) for row in zip(*columns, strict=True)]

    @property
    def traced(self) -> str:
        """One cell that can be worked out. Empty if none can."""
        if not (case := self.hiding.case):
            return ""
        counts, shown = self.hiding.counts, self.hiding.shown
        hidden, answer = f"{self._name(case.cell)} is hidden.", number(counts[case.cell])
        if case.others is not None:
            (total,), others = case.totals, [number(shown[at]) for at in case.others if shown[at]]
            rest = f"show {listed(others)}" if others else "all show 0"
            if len(others) > _MOST_TRACED:
                rest = f"add up to {number(shown[list(case.others)].sum())}"
            return (
                f"{hidden} But {self._name(total)} shows {number(shown[total])}, and the other "
                f"figures in that total {rest}. So the hidden count is {answer}."
            )
        named = [
            f"{self._name(at)} ({'hidden' if self.hiding.is_hidden[at] else number(shown[at])})"
            for at in case.totals[:_MOST_TRACED]
        ]
        if more := len(case.totals[_MOST_TRACED:]):
            named.append(counted(more, "more total"))
        rounding = ", that rounding moves none by over 2" if self.hiding.rule.round_to_5 else ""
        return (
            f"{hidden} But take {listed(named)} together with the figures in them. Given that they "
            f"add up{rounding} and that none is negative, the hidden count can only be {answer}."
        )

    @property
    def _none_found(self) -> str:
        return "None in the sample" if self.hiding.is_sampled else "None"

    def _name(self, figure: int) -> str:
        plan, counts = self.found.rehearsal.plan, self._counts
        *places, last = np.unravel_index(figure, counts.truth.shape)
        labels = [
            (*each.labels, f"any {each.column}")[at]
            for each, at in zip(plan.groupings, places, strict=True)
        ]
        in_a_bin = [f"bin {last + 1}"] if counts.truth.shape[-1] > 1 else []
        return quoted(", ".join(labels + in_a_bin), 120)
