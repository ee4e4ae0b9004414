"""The command line's grammar. It imports nothing heavy, so that --help is instant."""

import argparse
from pathlib import Path

from epsilon_desk import __version__
from epsilon_desk_ui.commands import release_arguments
from epsilon_desk_ui.commands.file_arguments import add_file, add_typed_file
from epsilon_desk_ui.commands.ledger_arguments import add_ledger, add_person

_SAMENESS = ["same", "different"]


def parser() -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(
        prog="epsilon-desk",
        description="See what differential privacy costs. With no command, start the dashboard.",
        epilog="Links carry the address in EPSILON_DESK_PUBLIC_URL, if that is set.",
        allow_abbrev=False,
    )
    root.add_argument("--version", action="version", version=f"Epsilon Desk {__version__}")
    root.add_argument("--host", help="address to listen on (default: this computer only)")
    root.add_argument("--port", type=int, help="port to listen on (default: 8501)")
    root.add_argument(
        "--no-browser", dest="browser", action="store_false", help="do not open a browser"
    )
    root.add_argument(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="a further host name by which visitors reach the dashboard; may be repeated",
    )

    commands = root.add_subparsers(dest="command", title="commands")
    about = "write a scenario's report, or compare two to four"
    _add_report(commands.add_parser("report", help=about, description=about, allow_abbrev=False))
    add_ledger(commands.add_parser("ledger", help="keep a real privacy budget"))
    about = "release private statistics from a table, charged to a budget"
    _add_release(commands.add_parser("release", help=about, description=about, allow_abbrev=False))
    about = "try a release on a real file for free; the result is not private"
    _add_rehearse(
        commands.add_parser("rehearse", help=about, description=about, allow_abbrev=False)
    )
    about = "train on a table, with and without privacy, and report what privacy costs"
    _add_trial(commands.add_parser("trial", help=about, description=about, allow_abbrev=False))
    about = "read what an engineer or vendor sent, and recommend: accept, send back or reject"
    _add_claim(commands.add_parser("claim", help=about, description=about, allow_abbrev=False))
    backup = commands.add_parser("backup", help="copy the SQLite database, even while it is in use")
    backup.add_argument("target", type=Path, metavar="PATH", help="a file that does not exist yet")
    about = "copy everything into an empty SQLite or PostgreSQL database, with the same seal"
    copy = commands.add_parser("copy", help=about, description=about)
    copy.add_argument("target", metavar="DATABASE_URL", help="a password may go in PGPASSWORD")
    about = "try the database, sign-in and proxy, and name whatever is set up wrongly"
    commands.add_parser("doctor", help=about, description=about)
    return root


def _add_report(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    about = "a share link, in quotes, or a scenario file (default: the worked examples)"
    add("sources", nargs="*", metavar="LINK_OR_FILE", help=about)
    about = (
        "csv: every figure (default); html: a brief to print; docx: an impact assessment; "
        "interactive: one HTML file whose sliders work offline"
    )
    add("--format", choices=["csv", "html", "docx", "interactive"], default="csv", help=about)
    add("--output", type=Path, metavar="PATH", help="default: standard output")
    add("--budget", metavar="NAME", help="make the html or docx from this budget's record")
    add("--entry", type=int, metavar="NUMBER", help="and from only this release or spend in it")
    add("--encoding", metavar="NAME", help="of the scenario files, such as windows-1250")


def _add_claim(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "file",
        type=Path,
        metavar="FILE",
        help="text, a saved email (.eml), or two columns in CSV or xlsx",
    )
    add("--epsilon", metavar="E", help="your limit (default: 10, by convention)")
    add("--delta", metavar="D", help="your limit, and the one used if they state none")
    add(
        "--unit", choices=["person", "household", "record"], help="whom it is for (default: person)"
    )
    add("--household-size", metavar="N", help="default: 4")
    add("--horizon", metavar="DAYS", help="over which a budget that renews adds up (default: 365)")
    add("--vendor", metavar="NAME", help="for the letter")
    add("--letter", type=Path, metavar="PATH", help="save the letter (default: standard error)")
    add("--encoding", metavar="NAME", help="such as windows-1250 (default: guessed)")


def _add_release(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--budget", required=True, metavar="NAME", help="the budget to charge")
    add("--purpose", metavar="TEXT", help="for the ledger (default: what is released)")
    add("--team", metavar="TEXT")
    add("--request-id", default="", metavar="ID", help="repeating it gives the same figures, free")
    add("--preview", metavar="N,N", help="print the error for these group sizes; spend nothing")
    add("--format", choices=["csv", "xlsx"], default="csv", help="xlsx is laid out for readers")
    add("--blank-small", action="store_true", help="leave out the figures that are flagged")
    add("--rehearsed", action="store_true", help="note that its settings were chosen on this file")
    add("--look", action="store_true", help="show how the file is understood; spend nothing")
    add_person(parser)
    _add_plan(parser)


def _add_rehearse(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--within", metavar="PERCENT", help="the error of a usable figure (default: 10)")
    add("--gaps-within", metavar="POINTS", help="the error of a usable gap (default: 2)")
    add("--usable-share", metavar="PERCENT", help="of the figures, to be good enough (default: 90)")
    add("--fixes", action="store_true", help="also try other caps, bounds, groups and ε")
    add("--epsilon-limit", metavar="E", help="no fix goes above it (default: --epsilon)")
    add("--budget", metavar="NAME", help="no fix goes above what it has left; it is not charged")
    add("--hide-under", metavar="N", help="compare with hiding the counts from 1 to under N")
    add("--round-to-5", action="store_true", help="and with rounding the rest")
    add("--format", choices=["csv", "html"], default="csv", help="html is a manager's summary")
    for name in ("--purpose", "--team"):
        add(name, metavar="TEXT", help="as for a release, with no effect here")
    _add_plan(parser)


def _add_plan(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--epsilon", metavar="E", help="for all cells and statistics together")
    add("--plan", type=Path, metavar="FILE", help="a saved plan, in place of the declarations")
    add("--save-plan", type=Path, metavar="FILE", help="save the declarations, to use again")
    add("--output", type=Path, metavar="PATH", help="default: standard output")
    release_arguments.add_declarations(parser)

    add = add_file(parser).add_argument
    add("--decimal", choices=["point", "comma"], help="1,234.56 or 1.234,56 (default: point)")
    add("--dates", choices=["day-first", "month-first"], help="asked for, if it matters")
    add("--percent", choices=["shares", "points"], help="3%% as 0.03 (default), or as 3")

    add = parser.add_argument_group("the look before spending, and its questions").add_argument
    add("--hide-rows", action="store_true", help="show no rows, if standard error is logged")
    add("--similar-groups", choices=_SAMENESS, help="names that are nearly a listed group's")
    add("--similar-people", choices=_SAMENESS, help="identifiers such as E-001 and E1")
    topics = ["values", "bounds", "groups", "people"]
    about = "go on although these seem wrong; may be repeated"
    add("--accept", action="append", choices=topics, help=about)


def _add_trial(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--target", required=True, metavar="COLUMN", help="the column to predict")
    add("--epsilon", metavar="E", help="the limit, at which it trains (default: 1)")
    add("--delta", metavar="D", help="default: 1e-5; lowered if it is not below 1 / rows")
    add("--required-share", metavar="PERCENT", help="of the accuracy without privacy (default: 85)")
    for name, about in (("leave-out", "do not learn from it"), ("keep", "it is no identifier")):
        add(
            f"--{name}",
            action="append",
            default=[],
            metavar="COLUMN",
            help=f"{about}; may be repeated",
        )
    add("--by", metavar="COLUMN", help="also report each group in this column")
    add("--sweep", action="store_true", help="also train at each ε from 0.1 to 10")
    add("--pate", action="store_true", help="also train PATE; its public rows get no protection")

    add = parser.add_argument_group("training").add_argument
    add("--model", choices=["logistic", "network"], help="default: logistic")
    add("--runs", metavar="N", help="at each ε (default: 5)")
    add("--epochs", metavar="N", help="default: 20")
    add("--batch", metavar="N", help="default: 1/32 of the training rows")
    add("--clipping-norm", metavar="C", help="default: half the length of a typical row")
    add("--teachers", metavar="N", help="for PATE (default: 1.5 × the root of the training rows)")
    add("--answers", metavar="N", help="for PATE (default: a tenth of them, up to 500)")
    add("--seed", metavar="N", help="default: 0")
    add_typed_file(parser)
