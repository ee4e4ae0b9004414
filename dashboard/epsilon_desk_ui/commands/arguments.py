"""The command line's grammar. It imports nothing heavy, so that --help is instant."""

import argparse
from pathlib import Path

from epsilon_desk import __version__
from epsilon_desk_ui.commands import release_arguments

_KEEPING = ["leave-out", "keep"]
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
    _add_ledger(commands.add_parser("ledger", help="keep a real privacy budget"))
    about = "release private statistics from a table, charged to a budget"
    _add_release(commands.add_parser("release", help=about, description=about, allow_abbrev=False))
    about = "try a release on a real file for free; the result is not private"
    _add_rehearse(
        commands.add_parser("rehearse", help=about, description=about, allow_abbrev=False)
    )
    about = "train on a table, with and without privacy, and report what privacy costs"
    _add_trial(commands.add_parser("trial", help=about, description=about, allow_abbrev=False))
    backup = commands.add_parser("backup", help="copy the SQLite database, even while it is in use")
    backup.add_argument("target", type=Path, metavar="PATH", help="a file that does not exist yet")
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
    add("--budget", metavar="NAME", help="a ledger budget to include, with --format docx")
    add("--encoding", metavar="NAME", help="of the scenario files, such as windows-1250")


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

    importing = action("import", "add a spreadsheet's spends: all that are new, or none")
    add = importing.add_argument
    add("--preview", action="store_true", help="list what would be added, and add nothing")
    add("--already-happened", action="store_true", help="add them even if they are over budget")
    about = "rows and the entries that they correct, which are voided, as in 3:1,7:2; or none"
    add("--corrections", metavar="ROW:ENTRY", help=about)
    _add_typed_file(importing)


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

    add = _add_file(parser).add_argument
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
    _add_typed_file(parser)


def _add_typed_file(parser: argparse.ArgumentParser) -> None:
    add = _add_file(parser).add_argument
    add("--decimal", choices=["point", "comma"], help="if 1,234 could be read in two ways")
    add("--dates", choices=["day-first", "month-first"], help="if 01/02/2027 could be")
    add("--repeated-headings", choices=_KEEPING, help="rows that repeat the headings")
    add("--serial-dates", choices=["dates", "numbers"], help="46095 under a heading such as Date")


def _add_file(parser: argparse.ArgumentParser) -> argparse._ArgumentGroup:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="CSV, TSV, gzipped CSV, xlsx or Parquet"
    )
    group = parser.add_argument_group("how to read the file")
    add = group.add_argument
    add("--sheet", metavar="NAME", help="default: the first that holds a table")
    add("--encoding", metavar="NAME", help="such as windows-1250 (default: guessed, and stated)")
    add("--separator", metavar="SIGN", help="between cells (default: found, and stated)")
    add("--header-row", type=int, metavar="N", help="0 for none (default: found below any title)")
    add("--line-breaks", choices=["in-cells", "end-rows"], help="if quotation marks join lines")
    add("--skip-rows", metavar="ROWS", help="those that are not data, such as 2,7-9; or none")
    about = "rows of totals or remarks (default: left out where that is clear)"
    add("--totals", choices=[*_KEEPING, "clear-only"], help=about)
    add("--last-row", choices=_KEEPING, help="an unlabelled last row that sums the others")
    add("--same-names", choices=["both", "first", "last"], help="columns with the same heading")
    add("--formulas", choices=["as-saved"], help="if they were saved without being worked out")
    add("--merged-numbers", choices=["each-row", "once"], help="a number in a merged cell")
    add("--dashes", choices=["zero", "missing"], help="a dash among numbers (default: missing)")
    return group
