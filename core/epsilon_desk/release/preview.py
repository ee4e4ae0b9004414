"""What a release would cost and how accurate it would be, from estimates. It reads no row."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from epsilon_desk.accounting import PureDP
from epsilon_desk.foundation.errors import InputError, OverBudgetError
from epsilon_desk.foundation.figures import Figure, cost, round_up
from epsilon_desk.foundation.findings import Findings, Fix, Highlight, Status, Verdict, offer
from epsilon_desk.foundation.noise_kind import NoiseKind
from epsilon_desk.foundation.wording import counted, number, people, quoted, up
from epsilon_desk.ledger import admission
from epsilon_desk.ledger.admission import Fit, fit_of
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Cost, Details, Stamp
from epsilon_desk.release import wording
from epsilon_desk.release.draft import Draft
from epsilon_desk.release.noise import Noise
from epsilon_desk.release.plan import Plan
from epsilon_desk.release.statistics.statistic import FEWEST_ROWS, Statistic

QUESTION = "What can we publish from this file?"


@dataclass(frozen=True)
class Preview:
    """`sizes` are estimated numbers of rows, smallest first."""

    noise: Noise
    book: Book
    cost: Cost
    sizes: tuple[int, ...]

    @classmethod
    def of(cls, plan: Plan, book: Book, sizes: Sequence[int] = ()) -> "Preview":
        noise = Noise.for_plan(plan)
        charged = noise.cost(wording.description(plan), book.budget)
        return cls(noise, book, charged, tuple(sorted(set(sizes))))

    @property
    def plan(self) -> Plan:
        return self.noise.plan

    @property
    def fit(self) -> Fit:
        return fit_of(self.book, self.cost)

    def check_budget(self) -> None:
        """Raises what recording the release today would."""
        details = Details(purpose=wording.purpose(self.plan), day=date.today())
        admission.spending(self.book, Stamp(""), self.cost, details)

    @property
    def closure(self) -> str:
        """Why the budget can take no release today, however small."""
        try:
            self.check_budget()
        except InputError as error:
            return str(error)
        except OverBudgetError:
            pass
        return ""

    @property
    def can_be_paid(self) -> bool:
        return self.fit.fits and not self.closure

    @property
    def leading(self) -> Statistic:
        """The one that the verdict and the chart are about."""
        return self.plan.statistics[0].definition(self.plan)

    @property
    def smallest_unflagged(self) -> int:
        return math.ceil(self.leading.smallest_unflagged(self.noise))

    def error(self, rows: float) -> float:
        return self.leading.expected_error(self.noise, rows)

    def relative_error(self, rows: float) -> float:
        """Of a count, or of the largest sum that so many rows could have."""
        return self.error(rows) / (rows * self.leading.totals[-1].sensitivity)

    def rows_text(self, count: int) -> str:
        return counted(count, "row") if self.plan.person else people(count)

    def figures(self) -> Iterator[Figure]:
        for kind in self.plan.statistics:
            statistic = kind.definition(self.plan)
            for size in self.sizes:
                error = statistic.expected_error(self.noise, size)
                yield cost(f"95% error of the {kind}, {size} rows", error)
            least = statistic.smallest_unflagged(self.noise)
            yield Figure(f"{kind} flagged below", math.ceil(least), "rows")
        yield Figure("fits the budget", "yes" if self.can_be_paid else "no")


def explain(preview: Preview, draft: Draft, *, is_opened: bool = True) -> Findings:
    """A budget that is not yet opened has nothing left to report."""
    plan, fit, terms = preview.plan, preview.fit, preview.book.budget.terms
    errors = (
        Highlight(
            f"95% error, {preview.rows_text(size)}",
            f"± {up(preview.error(size), digits=3)}",
            f"of {preview.leading.figure}" + ("" if preview.leading.is_additive else ", at most"),
        )
        for size in preview.sizes
    )
    left = fit.left_afterwards if fit.fits else "overdrawn"
    highlights = (
        *errors,
        Highlight("Flagged as small", f"under {preview.smallest_unflagged:,}", "by its noisy size"),
        Highlight("Left afterwards", left, quoted(terms.name, 24)),
    )
    return Findings(
        _verdict(preview),
        highlights if is_opened and not preview.closure else highlights[:-1],
        tuple(_fixes(preview, draft)),
        tuple(wording.uncovered(plan)),
        tuple(wording.steps(preview.noise)),
        tuple(wording.statements(plan, terms.unit)),
        wording.SOURCES,
        tuple(preview.figures()),
    )


def _verdict(preview: Preview) -> Verdict:
    if closure := preview.closure:
        advice = "Choose another under “Charged to”, or open a new one there."
        return Verdict(Status.FAIL, "This budget cannot be used today", f"{closure} {advice}")
    if not preview.fit.fits:
        return Verdict(Status.FAIL, "The budget refuses it", preview.fit.refusal)
    smallest = preview.sizes[0]
    sentence = (
        f"95 times in 100, noise moves {preview.leading.figure} for {preview.rows_text(smallest)} "
        f"by at most {up(preview.error(smallest), digits=3)}. Nothing is spent yet."
    )
    if smallest < preview.smallest_unflagged:
        return Verdict(Status.MARGINAL, "Ready, but rough for small groups", sentence)
    return Verdict(Status.PASS, "Ready to release", sentence)


def _fixes(preview: Preview, draft: Draft) -> list[Fix]:
    plan, fit, smallest = preview.plan, preview.fit, preview.sizes[0]
    if not fit.fits:
        if plan.noise == NoiseKind.GAUSSIAN and fit.shortfall.delta:
            return offer("Laplace noise, which needs no δ", draft, noise=NoiseKind.LAPLACE)
        epsilon = float(fit.rule.largest_epsilon(fit.remaining.loss, PureDP))
        label = f"ε = {number(epsilon)}, all that is left"
    elif FEWEST_ROWS <= smallest < preview.smallest_unflagged:
        epsilon = round_up(1.05 * plan.epsilon * preview.smallest_unflagged / smallest, 2)
        label = f"ε = {number(epsilon)}, which is less private"
    else:
        return []
    return [
        fix
        for fix in offer(label, draft, epsilon=epsilon)
        if _is_fixed(
            preview, Preview.of(plan.model_copy(update={"epsilon": epsilon}), preview.book)
        )
    ]


def _is_fixed(before: Preview, after: Preview) -> bool:
    return after.can_be_paid and (
        not before.fit.fits or after.smallest_unflagged <= before.sizes[0]
    )
