"""The `epsilon-desk` command."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from epsilon_desk import __version__
from epsilon_desk.errors import EpsilonDeskError, OverBudgetError

BAD_INPUT, REFUSED, INTERRUPTED = 2, 3, 130


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        _run(options)
    except EpsilonDeskError as error:
        print(f"epsilon-desk: {error}", file=sys.stderr)
        return REFUSED if isinstance(error, OverBudgetError) else BAD_INPUT
    except KeyboardInterrupt:
        # It is how the server is stopped, but a script must not take a cut-off spend for done.
        return INTERRUPTED if options.command else 0
    return 0


def _run(options: argparse.Namespace) -> None:
    """Imports late, so that --help is instant and a subcommand never loads Streamlit."""
    if options.command == "report":
        from epsilon_desk_ui.commands.report import write_report

        write_report(options.source, options.output)
    elif options.command == "ledger":
        from epsilon_desk_ui.commands import ledger

        ledger.run(options)
    elif options.command == "backup":
        from epsilon_desk_ui.commands.ledger import write_backup

        write_backup(options.target)
    else:
        from epsilon_desk_ui.server.launcher import serve

        serve(options.host, options.port, options.allow_host, open_browser=options.browser)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="epsilon-desk",
        description="See what differential privacy costs. With no command, start the dashboard.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"Epsilon Desk {__version__}")
    parser.add_argument("--host", help="address to listen on (default: this computer only)")
    parser.add_argument("--port", type=int, help="port to listen on (default: 8501)")
    parser.add_argument(
        "--no-browser", dest="browser", action="store_false", help="do not open a browser"
    )
    parser.add_argument(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="a further host name by which visitors reach the dashboard; may be repeated",
    )

    commands = parser.add_subparsers(dest="command", title="commands")
    report = commands.add_parser("report", help="write a scenario's report", allow_abbrev=False)
    report.add_argument(
        "source",
        nargs="?",
        metavar="LINK_OR_FILE",
        help="a share link, in quotes, or a scenario file (default: the default scenario)",
    )
    report.add_argument("--format", choices=["csv"], default="csv")
    report.add_argument("--output", type=Path, metavar="PATH", help="default: standard output")
    _add_ledger(commands.add_parser("ledger", help="keep a real privacy budget"))
    backup = commands.add_parser("backup", help="copy the SQLite database, even while it is in use")
    backup.add_argument("target", type=Path, metavar="PATH", help="a file that does not exist yet")
    return parser


def _add_ledger(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", title="actions", required=True)

    def action(name: str, about: str) -> argparse.ArgumentParser:
        added = actions.add_parser(name, help=about, description=about, allow_abbrev=False)
        added.add_argument("name", metavar="NAME", help="the budget's name")
        return added

    add = action("open", "open a budget; its terms cannot be changed afterwards").add_argument
    add("--epsilon", required=True, metavar="E", help="the most that may be spent")
    add("--delta", metavar="D", help="default: 1e-5")
    add("--population", metavar="TEXT", help="whose privacy; the same words share a lifetime total")
    add("--unit", choices=["person", "household", "record"], help="default: person")
    add("--from", dest="starts_on", metavar="YYYY-MM-DD", help="the first day (default: no limit)")
    add("--until", dest="ends_on", metavar="YYYY-MM-DD", help="the last day (default: no limit)")
    add("--groups", metavar="A,B,C", help="groups of people, with each person in exactly one")
    add("--rule", choices=["addition", "renyi"], help="default: addition")
    add("--delta-set-aside", metavar="PERCENT", help="for --delta spends, by renyi (default: 10)")

    spend = action("spend", "record a spend if it fits; otherwise exit with 3")
    add = spend.add_argument
    add("--epsilon", required=True, metavar="E")
    add("--purpose", required=True, metavar="TEXT")
    add("--delta", metavar="D", help="default: 0")
    add("--team", metavar="TEXT")
    add("--date", dest="day", metavar="YYYY-MM-DD", help="default: today")
    add("--group", metavar="NAME", help="if it uses nobody outside this group")
    add("--request-id", default="", metavar="ID", help="repeating a command with it records once")
    add = spend.add_mutually_exclusive_group().add_argument
    add("--planned", action="store_true", help="reserve it, to be carried out later")
    add("--already-happened", action="store_true", help="record it even if it is over budget")

    add = action("void", "cancel an entry that was a mistake").add_argument
    add("entry", type=int, metavar="NUMBER")
    add("--reason", required=True, metavar="TEXT")

    action("export", "write every entry as CSV")
