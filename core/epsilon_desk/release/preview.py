"""What a release would cost and its error for groups of any size. It reads no row."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import product

from epsilon_desk.accounting import PureDP
from epsilon_desk.foundation.errors import InputError, RefusedError
from epsilon_desk.foundation.figures import Figure, cost
from epsilon_desk.foundation.findings import Findings, Fix, Highlight, Status, Verdict, offer
from epsilon_desk.foundation.noise_kind import NoiseKind
from epsilon_desk.foundation.wording import counted, number, people, quoted, up
from epsilon_desk.ledger import approval as gate
from epsilon_desk.ledger.admission import Fit, fit_of, fit_of_reserved
from epsilon_desk.ledger.book import Book, RequestStanding
from epsilon_desk.ledger.entries import Cost, Details, Stamp
from epsilon_desk.ledger.events import FiledRequest
from epsilon_desk.ledger.terms import LARGEST_EPSILON, Terms
from epsilon_desk.release import approval, wording
from epsilon_desk.release.drafts.draft import Draft
from epsilon_desk.release.noise import Noise
from epsilon_desk.release.plan import Plan
from epsilon_desk.release.statistics import StatisticKind
from epsilon_desk.release.statistics.statistic import Statistic

QUESTION = "What can we publish from this file?"
_MOST_TILES = 4
_SIZES_SHOWN = (100, 1000)
# Stands in for a budget that is yet to be opened, and has room for any release.
UNOPENED = Book.opened(Terms(name="A new budget", epsilon=LARGEST_EPSILON), Stamp(""))


@dataclass(frozen=True)
class Preview:
    """`sizes` are the numbers of rows for which errors are given, smallest first."""

    noise: Noise
    book: Book
    cost: Cost
    sizes: tuple[int, ...]
    # They choose among several approvals of the same plan.
    author: str = ""
    purpose: str = ""

    @classmethod
    def of(cls, plan: Plan, book: Book, sizes: Sequence[int] = _SIZES_SHOWN) -> "Preview":
        plan = approval.as_approved(book, plan)
        return cls(Noise(plan), book, wording.cost(plan, book.budget), tuple(sorted(set(sizes))))

    @property
    def plan(self) -> Plan:
        return self.noise.plan

    @property
    def approved(self) -> FiledRequest | None:
        return approval.approval_of(self.book, self.plan, self.author, self.purpose)

    @property
    def waiting(self) -> FiledRequest | None:
        return next(approval.requests_for(self.book, self.plan, "waiting"), None)

    @property
    def rejected(self) -> FiledRequest | None:
        """Unless a later request for this plan was carried out."""
        standings: tuple[RequestStanding, ...] = ("rejected", "carried out")
        past = (e for s in standings for e in approval.requests_for(self.book, self.plan, s))
        last = max(past, key=lambda each: each.number, default=None)
        return last if last and not last.reservation else None

    @property
    def lacks_approval(self) -> bool:
        return self.book.budget.terms.needs_approval and not self.approved

    @property
    def fit(self) -> Fit:
        return (fit_of_reserved if self.approved else fit_of)(self.book, self.cost)

    def check_budget(self) -> None:
        """Raises what recording the release today would."""
        details = Details(purpose=wording.purpose(self.plan), day=date.today())
        entry = approval.paying(self.book, Stamp(""), self.plan, self.cost, details)
        gate.check(self.book, gate.Change([entry]))

    @property
    def closure(self) -> str:
        """Why the budget can take no release today, however small."""
        try:
            self.check_budget()
        except InputError as error:
            return str(error)
        except RefusedError:
            pass
        return gate.obstacle_in(self.book) if self.book.closing else ""

    @property
    def is_affordable(self) -> bool:
        return self.fit.fits and not self.closure

    @property
    def can_be_paid(self) -> bool:
        return self.is_affordable and not self.lacks_approval

    @property
    def leading(self) -> Statistic:
        """The one whose error the verdict and the chart give."""
        return self.plan.statistics[0]

    @property
    def smallest_unflagged(self) -> int:
        """For every statistic, so that the verdict is that of the worst."""
        return math.ceil(max(each.smallest_unflagged(self.noise) for each in self.plan.statistics))

    def error(self, rows: float) -> float:
        return self.leading.expected_error(self.noise, rows)

    def relative_error(self, rows: float) -> float:
        """Of a count, or of the largest sum that so many rows could have."""
        return self.error(rows) / (rows * self.leading.most_of_a_row)

    def error_text(self, statistic: Statistic, rows: float) -> str:
        """Until private bounds are found, an error can be told only as a part of their range."""
        error = up(statistic.expected_error(self.noise, rows), digits=3)
        return f"{error}{unit_of(statistic)}"

    def rows_text(self, count: int) -> str:
        return counted(count, "row") if self.plan.person else people(count)

    def figures(self) -> Iterator[Figure]:
        for statistic in self.plan.statistics:
            of = f" of {statistic.column}" if statistic.column and self.plan.measured[1:] else ""
            kind = f"{statistic.name}{of}"
            for size in self.sizes:
                error = statistic.expected_error(self.noise, size)
                yield cost(
                    f"95% error of the {kind}, {size} rows", error, unit_of(statistic).strip()
                )
            least = statistic.smallest_unflagged(self.noise)
            yield Figure(f"{kind} flagged below", math.ceil(least), "rows")
        yield Figure("fits the budget", "yes" if self.is_affordable else "no")


def unit_of(statistic: Statistic) -> str:
    if statistic.needs_bounds and not statistic.measure.bounds:
        return "% of the range"
    return " points" if statistic.name == StatisticKind.SHARE else ""


def explain(preview: Preview, draft: Draft) -> Findings:
    plan, fit, terms = preview.plan, preview.fit, preview.book.budget.terms
    left = fit.left_afterwards if fit.fits else "overdrawn"
    if preview.approved:  # It is reserved already.
        left = fit.rule.written(preview.book.left().loss, is_left=True)
    highlights = (
        *_errors(preview),
        Highlight("Left afterwards", left, quoted(terms.name, 24)),
    )
    return Findings(
        _verdict(preview),
        highlights[:-1] if preview.book is UNOPENED or preview.closure else highlights,
        tuple(_fixes(preview, draft)),
        tuple(wording.uncovered(plan)),
        tuple(wording.steps(preview.noise)),
        tuple(wording.statements(plan, terms.unit)),
        wording.SOURCES,
        tuple(preview.figures()),
    )


def _errors(preview: Preview) -> Iterator[Highlight]:
    """The leading statistic at both sizes, or else a few statistics at the smaller."""
    statistics = preview.plan.statistics[:_MOST_TILES]
    is_one_enough = statistics[1:] or statistics[0].is_additive
    for statistic, size in product(statistics, preview.sizes[: 1 if is_one_enough else 2]):
        figure, _, unit = preview.error_text(statistic, size).partition(" ")
        at_most = "" if statistic.is_additive or statistic.assumption else "at most"
        notes = (
            f"{unit}, for {statistic.figure}" if unit else f"of {statistic.figure}",
            statistic.assumption,
            at_most,
        )
        yield Highlight(
            f"95% error, {preview.rows_text(size)}", f"± {figure}", ", ".join(filter(None, notes))
        )


def _verdict(preview: Preview) -> Verdict:
    if closure := preview.closure:
        advice = "Choose another under “Charged to”, or open a new one there."
        return Verdict(Status.FAIL, "This budget cannot be used today", f"{closure} {advice}")
    if not preview.fit.fits:
        return Verdict(Status.FAIL, "The budget refuses it", preview.fit.refusal)
    if (request := preview.approved) and request.decision:
        agreed = f"This is request {request.number}, approved by {request.decision.stamp.author}."
        return Verdict(Status.UNKNOWN, "Approved, and ready to release", agreed)
    if request := preview.waiting:
        tell = "Nobody is notified, so tell whoever approves. This page then goes on by itself."
        return Verdict(Status.UNKNOWN, f"Request {request.number} is waiting for approval", tell)
    if (request := preview.rejected) and request.decision:
        why = f"{request.decision.stamp.author} said: {request.decision.reason}"
        return Verdict(Status.MARGINAL, f"Request {request.number} was rejected", why)
    # Never green: only a rehearsal can tell whether her own figures are any good.
    return Verdict(
        Status.UNKNOWN,
        f"Ready to rehearse or {'request' if preview.lacks_approval else 'release'}",
        f"Figures for under {preview.rows_text(preview.smallest_unflagged)} will be flagged as "
        "small. A rehearsal shows which of yours would be usable.",
    )


def _fixes(preview: Preview, draft: Draft) -> list[Fix]:
    plan, fit = preview.plan, preview.fit
    if fit.fits:
        return []
    if plan.noise == NoiseKind.GAUSSIAN and fit.shortfall.delta:
        return offer("Laplace noise, which needs no δ", draft, noise=NoiseKind.LAPLACE)
    epsilon = float(fit.rule.largest_epsilon(fit.remaining.loss, PureDP))
    return [
        fix
        for fix in offer(f"ε = {number(epsilon)}, all that is left", draft, epsilon=epsilon)
        if Preview.of(plan.with_epsilon(epsilon), preview.book).is_affordable
    ]
