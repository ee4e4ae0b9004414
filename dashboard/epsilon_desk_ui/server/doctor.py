"""`epsilon-desk doctor`: tries each part of the set-up, and names what is wrong with it.

It contacts the database, the sign-in provider and this service's own public address.
"""

import os
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial

from epsilon_desk.foundation.errors import EpsilonDeskError, InputError
from epsilon_desk.foundation.wording import counted, listed
from epsilon_desk.services import health
from epsilon_desk_ui.access import public_address, visitors
from epsilon_desk_ui.commands.output import say


def run(_: Namespace) -> None:
    faults = 0
    for part, check in _checks():
        try:
            say(f"ok     {part}: {check()}")
        except EpsilonDeskError as error:
            say(f"WRONG  {part}: {error}")
            faults += 1
    if faults:
        raise InputError(f"{counted(faults, 'part')} of the set-up must be put right.")


def _checks() -> Iterator[tuple[str, Callable[[], str]]]:
    yield "Database", _database
    yield "Links", _links
    yield "Sign-in", _sign_in
    if settings := visitors.policy().sign_in:
        from epsilon_desk_ui.server import probes  # It needs the “sign-in” extra.

        yield "Provider", partial(probes.provider, settings)
        yield "Proxy", partial(probes.proxy, settings)


def _database() -> str:
    seal = health.check_thoroughly()
    return f"{health.database_place()}. It can be written to, and verifies with the seal {seal}."


def _links() -> str:
    return f"They start with {public_address.configured() or 'the address in the browser'}"


def _sign_in() -> str:
    policy, files = visitors.policy(), visitors.secrets_files()
    if policy.fault:
        raise InputError(f"Nobody is admitted, because {policy.fault}.")
    if not policy.sign_in:
        lack = f"{files[-1]} has no [access]" if files else "no .streamlit/secrets.toml is here"
        return f"There is none, since {lack}. The ledger opens only on this computer."
    if exposed := [str(each) for each in files if os.name != "nt" and each.stat().st_mode & 0o007]:
        raise InputError(f"Other accounts can use {listed(exposed)}. Run chmod 600 on it.")
    return f"It is set up in {listed([*map(str, files)])}."
