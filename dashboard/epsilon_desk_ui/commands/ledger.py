"""`epsilon-desk ledger`. Each action returns what to print, and says what it recorded."""

import shlex
from argparse import Namespace
from collections.abc import Callable, Iterable
from datetime import date
from typing import NamedTuple

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.figures import Basis, Figure, decimal
from epsilon_desk.foundation.lists import split_list
from epsilon_desk.foundation.wording import counted, quoted
from epsilon_desk.ledger.book import Book
from epsilon_desk.ledger.entries import DAY, Budget, Details, Entry
from epsilon_desk.ledger.events import Asked, FiledRequest
from epsilon_desk.ledger.export import requests_csv
from epsilon_desk.ledger.limits import WantedLimit
from epsilon_desk.ledger.requests import Request, cost_of
from epsilon_desk.ledger.review import review
from epsilon_desk.ledger.seal import Seal, verified_text
from epsilon_desk.ledger.terms import Terms
from epsilon_desk.ledger.workings import standing_figures
from epsilon_desk.release.approval import asking_for
from epsilon_desk.services import ledger as services
from epsilon_desk.services import requests
from epsilon_desk.storage import database, records
from epsilon_desk.storage.ledger import Ledger
from epsilon_desk.tables.writing import figures_csv
from epsilon_desk_ui.commands import ledger_import
from epsilon_desk_ui.commands.declarations import saved_plan
from epsilon_desk_ui.commands.options import actor_in, read_model
from epsilon_desk_ui.commands.output import after_recording, tell, write


class _Recorded(NamedTuple):
    report: bytes
    what: str
    # The action that prints it again, for nothing.
    again: str = "export"


def run(options: Namespace) -> None:
    ledger = Ledger(database.configured())
    if getattr(options, "reason", "") and not getattr(options, "already_happened", True):
        raise InputError("--reason goes with --already-happened.")
    if "author" in options:  # It writes, and tampering is better named than taken for damage.
        ledger.require_intact()
    done = _ACTIONS[options.action](ledger, options)
    if isinstance(done, bytes):
        write(done)
        return
    name = getattr(options, "name", "")
    again = f" To print it again: epsilon-desk ledger {done.again} {shlex.quote(name)}"
    with after_recording(f"Recorded {done.what}.{again if done.again else ''}"):
        write(done.report)


def _open(ledger: Ledger, options: Namespace) -> _Recorded:
    terms = read_model(Terms, options, groups=split_list(options.groups or "", ","))
    budget = services.open_budget(ledger, actor_in(options), terms)
    book = ledger.book(budget)
    if book.limit and book.is_held_by_limit:
        tell([book.limit.explained(budget)])
    return _Recorded(_report(book), "the new budget")


def _close(ledger: Ledger, options: Namespace) -> _Recorded:
    budget = ledger.budget(options.name)
    book = services.close_budget(ledger, actor_in(options), budget, options.reason)
    return _Recorded(_report(book), "the budget's closing")


def _spend(ledger: Ledger, options: Namespace) -> _Recorded:
    request = read_model(Request, options)
    details = read_model(Details, options, day=options.day or date.today())
    budget = ledger.budget(options.name)
    entry = services.spend(
        ledger,
        actor_in(options),
        budget,
        request,
        details,
        is_planned=options.planned,
        already_happened=options.already_happened,
        reason=options.reason,
        request_id=options.request_id,
    )
    return _entry_report(ledger.last_seen(budget), entry)


def _void(ledger: Ledger, options: Namespace) -> _Recorded:
    budget = ledger.budget(options.name)
    entry = services.void(ledger, actor_in(options), budget, options.entry, options.reason)
    return _entry_report(ledger.last_seen(budget), entry)


def _import(ledger: Ledger, options: Namespace) -> bytes | _Recorded:
    budget = ledger.budget(options.name)
    spends, corrections, preview = ledger_import.read(ledger.book(budget), options)
    if options.preview:
        return ledger_import.preview_csv(preview, options)
    flags = {"already_happened": options.already_happened, "reason": options.reason}
    done = services.import_spends(ledger, actor_in(options), budget, spends, corrections, **flags)
    counts = {
        "added": done.new,
        "already there": done.known,
        "not counted": done.closed,
        "corrections": done.voids,
    }
    figures = [Figure(item, len(rows), "rows") for item, rows in counts.items()]
    report = _report(ledger.last_seen(budget), figures, "import")
    return _Recorded(report, counted(len(done.new), "new row"))


def _request(ledger: Ledger, options: Namespace) -> _Recorded:
    budget = ledger.budget(options.name)
    day = options.day or budget.terms.first_day_from(date.today())
    details = read_model(Details, options, day=day)
    if options.plan:
        asked = _asking_for_a_release(budget, details, options)
    else:
        request = read_model(Request, options)
        asked = Asked(cost_of(request, budget), details, request.group)
    book, people = ledger.among_same_people(budget)
    filed = requests.request(ledger, actor_in(options), budget, asked, options.request_id)
    if not filed.decision:
        verdict = review(book, people.books, filed.asked)
        tell([f"Request {filed.number} is waiting. {verdict.label}. {verdict.sentence}"])
    return _request_report(ledger.last_seen(budget), filed)


def _asking_for_a_release(budget: Budget, details: Details, options: Namespace) -> Asked:
    if options.group:
        raise InputError("A release is charged to everyone, so leave out --group.")
    given = {name: each for name in ("epsilon", "delta") if (each := getattr(options, name))}
    draft = saved_plan(options.plan, given)
    if draft.rehearsed_on and not options.rehearsed:
        tell(["If the plan was rehearsed on the very file to be released, add --rehearsed."])
    return asking_for(draft, budget, details, was_rehearsed=options.rehearsed)


def _approve(ledger: Ledger, options: Namespace) -> _Recorded:
    budget = ledger.budget(options.name)
    filed = requests.approve(ledger, actor_in(options), budget, options.number)
    return _request_report(ledger.last_seen(budget), filed)


def _reject(ledger: Ledger, options: Namespace) -> _Recorded:
    budget = ledger.budget(options.name)
    filed = requests.reject(ledger, actor_in(options), budget, options.number, options.reason)
    return _request_report(ledger.last_seen(budget), filed)


def _carry_out(ledger: Ledger, options: Namespace) -> _Recorded:
    budget = ledger.budget(options.name)
    day = DAY.check(options.day or date.today())
    entry = requests.carry_out(ledger, actor_in(options), budget, options.number, day)
    return _entry_report(ledger.last_seen(budget), entry)


def _limit(ledger: Ledger, options: Namespace) -> _Recorded:
    limit = services.set_limit(ledger, actor_in(options), read_model(WantedLimit, options))
    people = ledger.population(limit.population)
    if not people.books:
        tell(
            [f"No budget is for {quoted(limit.population, 80)} yet. Check it against --population."]
        )
    tell(people.cautions())
    figures = [
        Figure("population", limit.population, basis=Basis.INPUT),
        Figure("unit", limit.unit, basis=Basis.INPUT),
        Figure("budgets", len(people.books)),
    ]
    taken = people.total(limit.unit, with_plans=True)
    for item, charge, basis in (("", limit.most, Basis.INPUT), (" taken", taken, Basis.COMPUTED)):
        figures += [
            Figure(f"epsilon{item}", decimal(charge.loss) if charge else None, basis=basis),
            Figure(f"delta{item}", decimal(charge.delta) if charge else None, basis=basis),
        ]
    return _Recorded(figures_csv(("limit", each) for each in figures), "the limit", again="")


def _verify(ledger: Ledger, options: Namespace) -> bytes:
    earlier = None if options.seal is None else Seal.read(options.seal)
    return f"{verified_text(ledger.verify(earlier), earlier)}\n".encode()


def _audit(ledger: Ledger, options: Namespace) -> bytes:
    """Imports late, since no other action needs the templates."""
    from epsilon_desk_ui.documents.audit import audit_file
    from epsilon_desk_ui.documents.provenance import Provenance

    services.seal(ledger)
    record, proof = records.record_with_proof(ledger, ledger.budget(options.name))
    write(audit_file(record, proof, Provenance()), options.output)
    tell([f"Its seal is {record.seal}. Give that to the auditor apart from the file."])
    return b""


def _request_report(book: Book, request: FiledRequest) -> _Recorded:
    figures = [
        Figure("number", request.number),
        Figure("status", book.standing_of_request(request)),
    ]
    if request.reservation:
        figures.append(Figure("reserved as entry", request.reservation))
    what = f"request {request.number} as {book.standing_of_request(request)}"
    return _Recorded(_report(book, figures, "request"), what, again="requests")


def _entry_report(book: Book, entry: Entry) -> _Recorded:
    return _Recorded(_report(book, [Figure("number", entry.number)]), f"entry {entry.number}")


def _report(book: Book, first: Iterable[Figure] = (), section: str = "entry") -> bytes:
    opening = ((section, figure) for figure in first)
    return figures_csv([*opening, *(("budget", figure) for figure in standing_figures(book))])


_ACTIONS: dict[str, Callable[[Ledger, Namespace], bytes | _Recorded]] = {
    "open": _open,
    "close": _close,
    "spend": _spend,
    "void": _void,
    "import": _import,
    "request": _request,
    "approve": _approve,
    "reject": _reject,
    "carry-out": _carry_out,
    "limit": _limit,
    "export": lambda ledger, options: records.sealed_entries(ledger, ledger.budget(options.name)),
    "requests": lambda ledger, options: requests_csv(ledger.book(ledger.budget(options.name))),
    "seal": lambda ledger, _: f"{services.seal(ledger)}\n".encode(),
    "verify": _verify,
    "audit": _audit,
}
