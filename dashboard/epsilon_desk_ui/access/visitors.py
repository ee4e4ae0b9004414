"""The policy of this server as it is now, and the visitor whose page is being drawn."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.requests import Request
from streamlit.errors import StreamlitSecretNotFoundError

from epsilon_desk_ui.access.identity import Identity
from epsilon_desk_ui.access.policy import SIGNED_OUT, Policy, Visitor
from epsilon_desk_ui.framework import state, streamlit_internals

# The buttons on a page act with the rights that it was drawn for.
DRAWN_FOR = state.Memory[Visitor | None]("drawn for", None)


@dataclass(frozen=True)
class Credentials:
    """What a browser has shown. They are judged afresh at each use."""

    claims: Mapping[str, Any]
    headers: Mapping[str, str]

    @classmethod
    def of_this_tab(cls) -> "Credentials":
        return cls(st.user.to_dict() if policy().sign_in else {}, st.context.headers)

    @classmethod
    def of(cls, request: Request) -> "Credentials":
        claims = streamlit_internals.sign_in_claims(request) if policy().sign_in else {}
        return cls(claims, request.headers)

    @property
    def identity(self) -> Identity | None:
        return policy().identity(self.claims)

    def visitor(self) -> Visitor:
        """It asks no database, so a sign-out on another server shows once `stores` has met it."""
        identity = self.identity
        if identity and identity.began <= _SERVER.ended.get(identity.code, -1):
            return SIGNED_OUT
        return policy().visitor(self.claims, self.headers)


def visitor() -> Visitor:
    return Credentials.of_this_tab().visitor()


def note_sign_out(identity: Identity) -> None:
    _SERVER.ended[identity.code] = max(identity.began, _SERVER.ended.get(identity.code, 0))


def policy() -> Policy:
    """From Streamlit's own settings, so that it holds however the server was started."""
    return _policy_for(tuple(map(_version, _SERVER.places)))


def secrets_files() -> list[Path]:
    """Those that exist. A later one overrides an earlier."""
    return [path for path in _SERVER.places if path.exists()]


class _Server:
    def __init__(self) -> None:
        self.has_had_sign_in = False
        # For each account's code, when its latest sign-in that is known to be over began.
        self.ended: dict[str, int] = {}

    @cached_property
    def places(self) -> list[Path]:
        return [*map(Path, st.get_option("secrets.files"))]


_SERVER = _Server()


@lru_cache(maxsize=1)
def _policy_for(_versions: object) -> Policy:
    address, hosts = st.get_option("server.address"), st.get_option("server.allowedHosts")
    try:
        secrets = streamlit_internals.secrets_afresh()
    except StreamlitSecretNotFoundError as error:
        if not streamlit_internals.is_for_want_of_a_file(error):
            return Policy(True, fault="secrets.toml is not valid TOML")
        secrets = {}
    except (OSError, UnicodeDecodeError):
        return Policy(True, fault="secrets.toml cannot be read by this account, or is not UTF-8")
    # An editor empties a file before it writes it, and that moment must not let everyone in.
    if _SERVER.has_had_sign_in and "access" not in secrets:
        return Policy(True, fault="[access] has gone from secrets.toml since the server started")
    _SERVER.has_had_sign_in = "access" in secrets
    return Policy.of(address, hosts, secrets)


def _version(path: Path) -> object:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns
