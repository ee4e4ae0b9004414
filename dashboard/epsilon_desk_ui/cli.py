"""The `epsilon-desk` command."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from epsilon_desk import __version__
from epsilon_desk.errors import EpsilonDeskError

BAD_INPUT = 2


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        # Imported late, so that --help is instant and a report never loads Streamlit.
        if options.command == "report":
            from epsilon_desk_ui.commands.report import write_report

            write_report(options.source, options.output)
        else:
            from epsilon_desk_ui.server.launcher import serve

            serve(options.host, options.port, options.allow_host, open_browser=options.browser)
    except EpsilonDeskError as error:
        print(f"epsilon-desk: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        pass
    return 0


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
    return parser
