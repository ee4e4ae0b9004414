"""`epsilon-desk rehearse`. Standard output is the report, which is for internal use."""

from argparse import Namespace
from functools import partial

from epsilon_desk.ledger.book import Book
from epsilon_desk.release.fingerprint import fingerprint, shortened
from epsilon_desk.release.look.inspection import Inspection
from epsilon_desk.release.preview import UNOPENED
from epsilon_desk.release.rehearsal import explanation
from epsilon_desk.release.rehearsal.comparison import Comparison
from epsilon_desk.release.rehearsal.demands import GoodEnough, HidingRule
from epsilon_desk.release.rehearsal.hiding import check_for_counts
from epsilon_desk.release.rehearsal.report import rehearsal_csv
from epsilon_desk.release.rehearsal.result import Assessment
from epsilon_desk.release.rehearsal.study import Study, StudyInputs
from epsilon_desk.tables.totals import Contents
from epsilon_desk_ui.commands.declarations import draft_from
from epsilon_desk_ui.commands.options import read_model, reading_file
from epsilon_desk_ui.commands.output import show_progress, tell, write
from epsilon_desk_ui.commands.release_steps import (
    check_outputs,
    completed,
    look,
    save_plan,
)

_ABOUT_THE_RELEASE = "If you release from this file, add --rehearsed, or use --save-plan here."


def run(options: Namespace) -> None:
    declared, book = draft_from(options), _book(options.budget)
    options.epsilon_limit = options.epsilon_limit or str(declared.epsilon)
    good, rule = read_model(GoodEnough, options), read_model(HidingRule, options)
    is_compared = options.hide_under is not None or options.round_to_5
    check_outputs(options, {"csv", "html"})
    if is_compared:
        check_for_counts(declared.statistics)
    if not declared.takes_from_data:
        declared.plan(book.budget)  # Before a long read.
    with reading_file(options, Contents.PEOPLE) as reading:
        draft = completed(declared, reading)
        inspected = Inspection.of(reading, draft.plan(book.budget), book.budget.terms.unit)
    look(inspected, draft, options)
    study, asked = (
        Study(reading.records, inspected.rows, inspected.plan),
        StudyInputs(draft, book, good, rule),
    )
    found = Assessment(
        study.rehearser.at(draft.epsilon, partial(show_progress, "Rehearsing")), good
    )
    if options.fixes:
        study.find_fixes(asked, partial(show_progress, "Trying other settings"))
    if is_compared:
        study.attack(asked, partial(show_progress, "Working out hidden cells"))
    if options.save_plan:
        save_plan(
            declared.edited({"rehearsed_on": shortened(fingerprint(reading.records))}), options
        )
    _write(study, asked, found, options)


def _book(name: str | None) -> Book:
    """With no name, no database is opened or made."""
    if name is None:
        return UNOPENED
    from epsilon_desk.storage import database
    from epsilon_desk.storage.ledger import Ledger

    ledger = Ledger(database.configured())
    return ledger.book(ledger.budget(name))


def _write(study: Study, asked: StudyInputs, found: Assessment, options: Namespace) -> None:
    hiding, fixes, verdict = study.hiding(asked), study.fixes(asked), explanation.verdict(found)
    compared = Comparison(found, hiding) if hiding else None
    said = [f"{verdict.label}. {verdict.sentence}", *explanation.cautions(found)]
    if fixes is not None:
        said += (f"{each.candidate.label}: {explanation.effect(each, found)}." for each in fixes)
        said.append(explanation.why_no_fix(found, fixes, asked.highest_epsilon))
    if compared:
        said += [compared.about_the_attack, "" if options.hide_rows else compared.traced]
        said.append(compared.conclusion)
    said.append(f"{explanation.INTERNAL}. {explanation.NOT_PRIVATE}")
    tell(filter(None, [*said, f"{explanation.LAST_YEARS_FILE} {_ABOUT_THE_RELEASE}"]))
    if options.format == "csv":
        write(rehearsal_csv(found, compared, fixes or []), options.output)
        return
    # These are slow to import.
    from epsilon_desk.scenarios.exploring.protection import from_one_spend
    from epsilon_desk.scenarios.scenario import Scenario
    from epsilon_desk_ui.documents.rehearsal_summary import summary_page

    plan, unit = found.rehearsal.plan, asked.book.budget.terms.unit
    protection = from_one_spend(Scenario(), plan.epsilon, plan.delta, unit)
    write(summary_page(found, compared, fixes or [], protection), options.output)
