"""The address at which other people reach this Epsilon Desk, which links should carry."""

import ipaddress
import os
import re
from urllib.parse import urlsplit

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.scenarios.links import WEB_ADDRESS

VARIABLE = "EPSILON_DESK_PUBLIC_URL"


def configured() -> str | None:
    """That of the home page, with a slash at its end."""
    if not (address := os.environ.get(VARIABLE, "").strip()):
        return None
    if not (re.fullmatch(WEB_ADDRESS, address) and _host_in(address)):
        raise InputError(
            f"{VARIABLE} must be a web address such as https://desk.example.org, with no "
            "password, question mark or space in it."
        )
    return address.rstrip("/") + "/"


def is_this_computers(address: str) -> bool:
    host = _host_in(address)
    try:
        number = ipaddress.ip_address(host)
    except ValueError:
        return f".{host}".endswith(".localhost")
    return number.is_loopback or number.is_unspecified


def _host_in(address: str) -> str:
    try:
        return urlsplit(address).hostname or ""
    except ValueError:
        return ""
