"""The `epsilon-desk` command."""

import argparse
import importlib
from collections.abc import Sequence

from epsilon_desk.foundation.errors import EpsilonDeskError, RefusedError, UnverifiedError
from epsilon_desk_ui.commands.arguments import parser
from epsilon_desk_ui.commands.output import spell_what_the_console_lacks, tell

BAD_INPUT, REFUSED, UNVERIFIED, INTERRUPTED = 2, 3, 4, 130
_COMMANDS: dict[str | None, str] = {
    None: "server.launcher:run",
    "doctor": "server.doctor:run",
    "backup": "commands.databases:write_backup",
    "copy": "commands.databases:write_copy",
    **{
        name: f"commands.{name}:run"
        for name in ("report", "ledger", "release", "rehearse", "trial", "claim")
    },
}


def main(arguments: Sequence[str] | None = None) -> int:
    spell_what_the_console_lacks()
    options = parser().parse_args(arguments)
    try:
        _run(options)
    except EpsilonDeskError as error:
        tell([f"epsilon-desk: {error}"])
        if isinstance(error, UnverifiedError):
            return UNVERIFIED
        return REFUSED if isinstance(error, RefusedError) else BAD_INPUT
    except KeyboardInterrupt:
        # It is how the server is stopped, but a script must not take a cut-off spend for done.
        return INTERRUPTED if options.command else 0
    return 0


def _run(options: argparse.Namespace) -> None:
    """Imports late, so that --help is instant and a subcommand loads only what it needs."""
    module, function = _COMMANDS[options.command].split(":")
    getattr(importlib.import_module(f"epsilon_desk_ui.{module}"), function)(options)
