"""`epsilon-desk backup` and `copy`."""

from argparse import Namespace

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.storage.backends import VARIABLE
from epsilon_desk.storage.backup import back_up
from epsilon_desk.storage.copying import copy
from epsilon_desk.storage.database import Database, configured
from epsilon_desk_ui.commands.output import after_recording, write


def write_backup(options: Namespace) -> None:
    back_up(configured(), options.target)


def write_copy(options: Namespace) -> None:
    if not (address := options.target.strip()):
        raise InputError("Give the address of the database to copy into.")
    seal = copy(configured(), Database.at(address, given_in="DATABASE_URL"))
    done = f"Copied, with the same seal. To use the copy, put its address in {VARIABLE}."
    with after_recording(f"{done} To print the seal again: epsilon-desk ledger seal"):
        write(f"{seal}\n".encode())
