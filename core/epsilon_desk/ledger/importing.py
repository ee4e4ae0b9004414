"""What a file's spends would add to a book. It is all added, or nothing is."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain, count
from math import isfinite

from epsilon_desk.accounting import FormatError, ParameterError, from_json
from epsilon_desk.foundation.errors import InputError, OverBudgetError
from epsilon_desk.foundation.figures import exact
from epsilon_desk.foundation.wording import counted, listed, plain_key, quoted, rows_text, short_day
from epsilon_desk.ledger import admission, approval
from epsilon_desk.ledger.admission import MOST_ENTRIES, Fit
from epsilon_desk.ledger.approval import Change
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import Budget, Cost, Entry, Stamp
from epsilon_desk.ledger.requests import Request, cost_of
from epsilon_desk.ledger.resemblance import Resemblance, resemblance, resemblances
from epsilon_desk.ledger.rules import Charge
from epsilon_desk.ledger.spend_rows import Spend, Spends

# An exported ε is its mechanism's, rounded up to four digits.
_ROUNDING = 0.998


@dataclass(frozen=True)
class Import:
    """Each mapping is by the row's number in the file."""

    book: Book
    new: Mapping[int, Entry]
    # The entry that already records it.
    known: Mapping[int, Entry]
    problems: Mapping[int, str]
    closed: tuple[int, ...]
    # The entry that it may be a correction of, and the void of that entry if it is one.
    resembling: Mapping[int, Resemblance]
    voids: Mapping[int, Entry]

    @property
    def entries(self) -> list[Entry]:
        return [*self.voids.values(), *self.new.values()]

    @cached_property
    def fit(self) -> Fit:
        """Of all the new entries together, once those that they correct are voided."""
        corrected = self.book.after([*self.voids.values()])
        added = self.book.after(self.entries).taken.on() - corrected.taken.on()
        return Fit.of(corrected, added)

    @property
    def is_over_budget(self) -> bool:
        return any(each.is_over_budget for each in self.new.values()) or bool(
            self.new and not self.fit.fits
        )

    @property
    def summary(self) -> str:
        parts = [f"{counted(len(self.new), 'row')} to add."]
        voided = [
            row for row, each in self.known.items() if self.book.standing_of(each) == "voided"
        ]
        if counted_once := sorted(self.known.keys() - voided):
            parts.append(f"Already in the ledger, so not added again: {rows_text(counted_once)}.")
        if voided:
            parts.append(f"Voided in the ledger earlier, so not counted: {rows_text(voided)}.")
        if self.closed:
            parts.append(f"Void or carried out, so not added: {rows_text(self.closed)}.")
        parts += (
            f"Row {row:,} corrects entry {void.closes}, and importing it voids that entry."
            for row, void in self.voids.items()
        )
        return " ".join(parts)

    def question_about(self, row: int) -> str:
        found = self.resembling[row]
        entry = found.entry
        cost = f", {entry.cost.description}" if entry.cost else ""
        but = f", except for its {listed(found.differences)}" if found.differences else ""
        return (
            f"Row {row:,} is like entry {entry.number} ({quoted(entry.purpose, 40)}, "
            f"{short_day(entry.day)}{cost}){but}. Is it a correction, or a new spend?"
        )

    def admitted(self, *, already_happened: bool, reason: str = "") -> Change:
        if self.problems:
            lines = "".join(f"\nRow {row:,}: {problem}" for row, problem in self.problems.items())
            raise InputError(f"Nothing was imported. Correct these rows:{lines}")
        if self.is_over_budget and not already_happened:
            raise OverBudgetError(
                f"Refused: it does not fit. {self.fit.refusal} Nothing was imported."
            )
        change = Change.recording(self.book, self.entries, reason if already_happened else "")
        approval.check(self.book, change)
        return change


def compare(
    spends: Spends, book: Book, author: str, corrections: Mapping[int, int] | None = None
) -> Import:
    """`corrections` gives the entry that each such row corrects. Any other row counts as well."""
    found, listed_rows = _as_new(spends, book, author), _listed(spends)
    unclaimed, voided, confirmed, voids = _unclaimed(found), book, {}, {}
    for row, number in sorted((corrections or {}).items()):
        if row in found.known and book.standing_of(book.entry(number)) == "voided":
            continue  # The same answer, given again.
        # A row that was counted as new for want of an answer can still be answered later.
        own = found.new.get(row) or found.known.get(row)
        is_open = own and own.number not in book.closed_by and number in unclaimed
        spend = listed_rows.get(row) if is_open else None
        if not (spend and (like := resemblance(spend, unclaimed.pop(number), is_same_list=True))):
            raise InputError(f"Row {row:,} is not like entry {number}. Preview the import again.")
        stamp = Stamp(author, _id_of_correction(like.entry.stamp.id))
        reason = f"Corrected by row {row} of an imported list."
        confirmed[row], voids[row] = like, admission.voiding(voided, stamp, number, reason)
        voided = voided.after([voids[row]])
    new_rows = {row for row, entry in found.new.items() if not entry.closes} - confirmed.keys()
    others = [spend for row, spend in listed_rows.items() if row in new_rows]
    suspected = resemblances(others, unclaimed.values(), is_same_list=bool(found.known))
    found = _as_new(spends, voided, author) if voids else found
    resembling = dict(sorted((suspected | confirmed).items()))
    return replace(found, book=book, resembling=resembling, voids=voids)


def _listed(spends: Spends) -> dict[int, Spend]:
    """Not those of our own export, which their ids match."""
    return {each.row: each for each in spends.rows if not each.is_exported}


def _unclaimed(found: Import) -> dict[int, Entry]:
    """By number, the entries that could be voided and that no row of the list accounts for."""
    claimed = {each.number for each in found.known.values()} | found.book.closed_by.keys()
    carried_out = {each.closes for each in found.new.values()}
    return {
        each.number: each
        for each in found.book.entries
        if each.number not in claimed and each.number not in carried_out and not each.is_release
    }


def _id_of_correction(entry_id: str) -> str:
    return f"{entry_id}-corrected"


def _past_corrections(spend: Spend, ids: Collection[str]) -> Spend:
    """A row with the facts of an entry that was corrected is a new spend, under a new id."""
    again = (replace(spend, id=f"{spend.id}-{number}") for number in count(2))
    return next(
        each
        for each in chain([spend], again)
        if each.is_exported
        or not any(_id_of_correction(own) in ids for own in (each.id, _id_of_outcome(each)))
    )


def _as_new(spends: Spends, book: Book, author: str) -> Import:
    by_id = {each.stamp.id: each for each in book.entries}
    new: dict[int, Entry] = {}
    known, problems = {}, dict(spends.problems)
    # Only the totals are carried along: a whole book for each row would take quadratic time.
    totals, closed_by = _totals_of(book), {**book.closed_by}
    for spend in (_past_corrections(each, by_id) for each in spends.rows):
        try:
            entry, plan = _standing(spend, by_id, closed_by)
            if entry:
                known[spend.row] = entry
                continue
            if (number := len(book.entries) + len(new) + 1) > MOST_ENTRIES:
                raise InputError(f"A budget holds at most {MOST_ENTRIES:,} entries.")
            stamp = Stamp(author, _id_of_outcome(spend) if spend.id in by_id else spend.id)
            entry = replace(_entry(spend, totals, stamp), number=number)
        except InputError as error:
            problems[spend.row] = str(error)
            continue
        totals = _totals_of(totals.after([entry]))
        new[spend.row] = replace(entry, closes=plan.number if plan else None)
        if plan:
            closed_by[plan.number] = new[spend.row]
    return Import(book, new, known, dict(sorted(problems.items())), spends.closed, {}, {})


def _totals_of(book: Book) -> Book:
    return Book(book.budget, by_kind=book.by_kind, limit=book.limit)


def _standing(
    spend: Spend, by_id: Mapping[str, Entry], closed_by: Mapping[int, Entry]
) -> tuple[Entry | None, Entry | None]:
    """The entry that records it already, or else any open plan that it carries out."""
    earlier = by_id.get(spend.id)
    if earlier and not _is_same(spend, earlier):
        raise InputError(
            f"It has the id of entry {earlier.number}, but other details. If it is a new spend, "
            "empty its id."
        )
    if earlier and (earlier.kind, spend.status) != ("planned", "spent"):
        return earlier, None
    if outcome := by_id.get(_id_of_outcome(spend)):
        return outcome, None
    plan = earlier or by_id.get(spend.carries_out)
    if not plan or plan.kind != "planned" or not _is_same_cost(spend, plan):
        return None, None
    if not (closer := closed_by.get(plan.number)):
        return None, plan
    return closer if closer.kind == "spent" else None, None


def _id_of_outcome(spend: Spend) -> str:
    """For a row that was imported as planned, and now says that it is spent."""
    return f"{spend.id}-spent"


def _is_same_cost(spend: Spend, entry: Entry) -> bool:
    request, cost = spend.request, entry.cost
    amounts = exact(request.epsilon or 0), exact(request.delta or 0)
    is_same_group = plain_key(request.group) == plain_key(entry.group)
    return cost is not None and is_same_group and amounts == (cost.epsilon, cost.delta)


def _is_same(spend: Spend, entry: Entry) -> bool:
    """An id made from the row's own facts needs no check. An exported one may have been copied."""
    purposes = {plain_key(each).replace("'", "") for each in (spend.details.purpose, entry.purpose)}
    is_alike = len(purposes) == 1 and spend.details.day == entry.day
    return not spend.is_exported or (is_alike and _is_same_cost(spend, entry))


def _entry(spend: Spend, totals: Book, stamp: Stamp) -> Entry:
    cost = _cost(spend.request, spend.description, spend.mechanism, totals.budget)
    if spend.status == "planned":
        return admission.new_entry(
            totals, stamp, "planned", cost, spend.details, spend.request.group
        )
    return admission.spending(
        totals, stamp, cost, spend.details, spend.request.group, already_happened=True
    )


@lru_cache(maxsize=4096)
def _cost(request: Request, description: str, mechanism: str, budget: Budget) -> Cost:
    """An exported mechanism earns its credit only if it still agrees with its row's ε and δ."""
    stated = cost_of(request, budget)
    try:
        known = from_json(mechanism)
        epsilon = known.epsilon_bound(float(stated.delta)).value
    except (FormatError, ParameterError):
        return stated
    if not _ROUNDING <= epsilon / stated.epsilon <= 1 + 1e-9:
        return stated
    alone = Charge(stated.epsilon, stated.delta)
    charge = budget.rule.charge_for_noise(known, alone) if isfinite(known.rho()) else stated.charge
    return Cost.of(description or stated.description, known, alone, charge)
