"""`epsilon-desk backup` and `copy`."""

from pathlib import Path

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.storage.backends import VARIABLE
from epsilon_desk.storage.backup import back_up
from epsilon_desk.storage.copying import copy
from epsilon_desk.storage.database import Database, configured
from epsilon_desk_ui.commands.options import tell


def write_backup(target: Path) -> None:
    back_up(configured(), target)


def write_copy(address: str) -> None:
    if not address.strip():
        raise InputError("Give the address of the database to copy into.")
    print(copy(configured(), Database.at(address.strip(), given_in="DATABASE_URL")))
    tell([f"Copied, with the same seal. To use the copy, put its address in {VARIABLE}."])
