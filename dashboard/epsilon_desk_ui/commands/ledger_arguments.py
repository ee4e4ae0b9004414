"""The grammar of `epsilon-desk ledger`."""

import argparse
from collections.abc import Callable
from pathlib import Path

from epsilon_desk_ui.commands.file_arguments import add_typed_file

_UNITS = ["person", "household", "record"]
_WHY_AFTERWARDS = "why it is recorded afterwards; needed if the budget needs approval or is closed"
_Action = Callable[[str, str], argparse.ArgumentParser]


def add_ledger(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", title="actions", required=True)

    def plain(name: str, about: str) -> argparse.ArgumentParser:
        return actions.add_parser(name, help=about, description=about, allow_abbrev=False)

    def reading(name: str, about: str) -> argparse.ArgumentParser:
        (added := plain(name, about)).add_argument("name", metavar="NAME", help="the budget's name")
        return added

    def writing(name: str, about: str) -> argparse.ArgumentParser:
        add_person(added := reading(name, about))
        return added

    _add_budgets(writing)
    _add_spends(writing)
    _add_requests(writing)
    _add_limit(plain("limit", "limit what a population bears, over all its budgets"))
    reading("export", "write every entry as CSV")
    reading("requests", "write every request as CSV")
    plain("seal", "print the seal of the whole record")
    add = plain("verify", "check the record against its chain; otherwise exit with 4").add_argument
    add("--seal", metavar="SEAL", help="an earlier one, to find a cut-off end or a rewritten chain")
    add = reading("audit", "write the budget's record as a zip file, for an auditor").add_argument
    add("--output", required=True, type=Path, metavar="FILE.zip")


def add_person(parser: argparse.ArgumentParser) -> None:
    about = "your name for the record, which is not verified (default: this computer's account)"
    parser.add_argument("--as", dest="author", default="", metavar="PERSON", help=about)


def _add_budgets(action: _Action) -> None:
    add = action("open", "open a budget; its terms cannot be changed afterwards").add_argument
    add("--epsilon", required=True, metavar="E", help="the most that may be spent")
    add("--delta", metavar="D", help="default: 1e-5")
    add("--population", metavar="TEXT", help="whose privacy; the same words share a lifetime total")
    add("--unit", choices=_UNITS, help="default: person")
    add("--from", dest="starts_on", metavar="YYYY-MM-DD", help="the first day (default: no limit)")
    add("--until", dest="ends_on", metavar="YYYY-MM-DD", help="the last day (default: no limit)")
    add("--groups", metavar="A,B,C", help="groups of people, with each person in exactly one")
    add("--rule", choices=["addition", "renyi"], help="default: addition")
    add("--delta-set-aside", metavar="PERCENT", help="for --delta spends, by renyi (default: 10)")
    add("--needs-approval", action="store_true", help="of every spend, by a second person")

    add = action("close", "free a budget's reservations, and take no more spends").add_argument
    add("--reason", default="", metavar="TEXT")


def _add_spends(action: _Action) -> None:
    spend = action("spend", "record a spend if it fits; otherwise exit with 3")
    spend.add_argument("--epsilon", required=True, metavar="E")
    _add_details(spend)
    spend.add_argument("--reason", default="", metavar="TEXT", help=_WHY_AFTERWARDS)
    add = spend.add_mutually_exclusive_group().add_argument
    add("--planned", action="store_true", help="reserve it, to be carried out later")
    add("--already-happened", action="store_true", help="record it even if it is over budget")

    add = action("void", "cancel an entry that was a mistake").add_argument
    add("entry", type=int, metavar="NUMBER")
    add("--reason", required=True, metavar="TEXT")

    importing = action("import", "add a spreadsheet's spends: all that are new, or none")
    add = importing.add_argument
    add("--preview", action="store_true", help="list what would be added, and add nothing")
    add("--already-happened", action="store_true", help="add them even if they are over budget")
    about = "rows and the entries that they correct, which are voided, as in 3:1,7:2; or none"
    add("--corrections", metavar="ROW:ENTRY", help=about)
    add("--reason", default="", metavar="TEXT", help=_WHY_AFTERWARDS)
    add_typed_file(importing)


def _add_requests(action: _Action) -> None:
    request = action("request", "ask for a spend or a release, and print the request's number")
    request.add_argument("--epsilon", metavar="E", help="default: the plan's")
    request.add_argument("--plan", type=Path, metavar="FILE", help="a saved release plan")
    request.add_argument("--rehearsed", action="store_true", help="on the very file to be released")
    _add_details(request)

    approve = action(
        "approve", "reserve what a request asks for, if it fits; otherwise exit with 3"
    )
    reject = action("reject", "say no to a request")
    reject.add_argument("--reason", required=True, metavar="TEXT")
    carry_out = action("carry-out", "record an approved request as spent")
    carry_out.add_argument("--date", dest="day", metavar="YYYY-MM-DD", help="default: today")
    for each in (approve, reject, carry_out):
        each.add_argument("number", type=int, metavar="NUMBER", help="the request's")


def _add_details(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--purpose", required=True, metavar="TEXT")
    add("--delta", metavar="D", help="default: 0")
    add("--team", metavar="TEXT")
    add("--date", dest="day", metavar="YYYY-MM-DD", help="default: today")
    add("--group", metavar="NAME", help="if it uses nobody outside this group")
    add("--request-id", default="", metavar="ID", help="repeating a command with it records once")


def _add_limit(parser: argparse.ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group(required=True).add_argument
    add("--epsilon", metavar="E", help="the most, over all budgets and years")
    add("--lift", action="store_true", help="remove the limit")
    add = parser.add_argument
    add("population", metavar="POPULATION", help="as given to --population when opening a budget")
    add("--delta", metavar="D", help="default: as it is, or at first all that their budgets allow")
    add("--unit", choices=_UNITS, help="default: that of their budgets")
    add("--reason", metavar="TEXT", help="needed to change or lift a limit")
    add_person(parser)
