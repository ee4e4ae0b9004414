"""The one place that decides what a visitor may do. docs/hosting.md states the rules."""

import getpass
import importlib.util
import ipaddress
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from epsilon_desk.foundation.errors import AccessError
from epsilon_desk.foundation.wording import listed, quoted
from epsilon_desk.ledger.entries import NOT_SIGNED_IN
from epsilon_desk.services.actor import Actor

_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")
_SIGN_IN_SETTINGS = (
    "redirect_uri",
    "cookie_secret",
    "client_id",
    "client_secret",
    "server_metadata_url",
)
_LISTS = ("readers", "requesters", "writers")
_SHORTEST_SECRET = 32
_OFF = "The ledger, lasting saves and uploads are switched off"


@dataclass(frozen=True)
class Visitor:
    """Admitted unless there is a `refusal`. With no `email`, it is whoever is at this computer."""

    email: str = ""
    may_write: bool = False
    refusal: str = ""
    can_sign_in: bool = False
    is_signed_in: bool = False
    is_requester: bool = False

    @property
    def role(self) -> str:
        if self.refusal:
            return "No access"
        return "Writer" if self.may_write else "Requester" if self.is_requester else "Reader"

    def admitted(self) -> Actor:
        if self.refusal:
            raise AccessError(self.refusal)
        return Actor(self.email or _local_account(), self.may_write, self.email, self.is_requester)


@dataclass(frozen=True)
class Policy:
    is_reachable: bool
    # Once asked for, sign-in holds on loopback too: a tunnel can make any server reachable.
    has_sign_in: bool = False
    readers: frozenset[str] = frozenset()
    writers: frozenset[str] = frozenset()
    requesters: frozenset[str] = frozenset()
    fault: str = ""

    @classmethod
    def of(
        cls, address: str | None, hosts: Collection[str], secrets: Mapping[str, Any]
    ) -> "Policy":
        """For a server that listens on `address` and answers to `hosts`. None or empty is all."""
        is_reachable = not (address and hosts and all(map(_is_loopback, (address, *hosts))))
        if "access" not in secrets:
            return cls(is_reachable)
        if fault := _fault_in(secrets.get("auth"), lists := secrets["access"]):
            return cls(is_reachable, fault=fault)
        readers, requesters, writers = (
            frozenset(map(_spelling, lists.get(name, ()))) for name in _LISTS
        )
        return cls(is_reachable, True, readers, writers, requesters)

    def visitor(self, claims: Mapping[str, Any], headers: Mapping[str, str]) -> Visitor:
        """`claims` are what the sign-in provider has said of them, if anything."""
        if self.fault:
            return Visitor(refusal=f"{_OFF}, because sign-in is set up wrongly: {self.fault}.")
        if self.has_sign_in:
            return self._by_claims(claims)
        if self.is_reachable or any(name.lower() in _PROXY_HEADERS for name in headers):
            return Visitor(
                refusal=f"{_OFF}, because other people can reach this server and it has no "
                "sign-in. Whoever runs it can set one up, as the hosting guide describes."
            )
        return Visitor(may_write=True)

    def _by_claims(self, claims: Mapping[str, Any]) -> Visitor:
        if claims.get("is_logged_in") is not True:
            refusal = "Sign in to use the ledger, lasting saves and uploads."
            return Visitor(refusal=refusal, can_sign_in=True)
        email = _spelling(claims["email"]) if isinstance(claims.get("email"), str) else ""
        # Some providers send the flag as text.
        if not email or claims.get("email_verified") not in (True, "true"):
            refusal = "Your sign-in provider has not confirmed your email address, so we cannot "
            return Visitor(refusal=f"{refusal}tell who you are.", is_signed_in=True)
        if email not in self.readers | self.requesters | self.writers:
            refusal = f"{quoted(email, 254)} is not on this server's list of readers and writers."
            return Visitor(email, refusal=f"{refusal} Ask whoever runs it.", is_signed_in=True)
        may_write, is_requester = email in self.writers, email in self.requesters
        return Visitor(email, may_write, is_signed_in=True, is_requester=is_requester)


def operator() -> Actor:
    """Whoever runs a command. They can reach the database itself, so no list limits them."""
    return Visitor(may_write=True).admitted()


def _local_account() -> str:
    """Who made an entry, where nobody has signed in."""
    try:
        return f"{getpass.getuser()} ({NOT_SIGNED_IN})"
    except (KeyError, OSError):  # An account with no name, as in many containers.
        return NOT_SIGNED_IN


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _spelling(email: str) -> str:
    """Only ASCII is put in lower case, or the Kelvin sign would pass for a k."""
    return email.strip().encode(errors="replace").lower().decode()


def _fault_in(auth: object, lists: object) -> str:
    """Names settings, never their values."""
    if not isinstance(lists, Mapping) or not lists or set(lists) - set(_LISTS):
        return "[access] must hold readers, requesters or writers, and nothing else"
    for name, emails in lists.items():
        if not isinstance(emails, list) or not all(isinstance(e, str) and "@" in e for e in emails):
            return f"{name} must be a list of email addresses"
    settings = auth if isinstance(auth, Mapping) else {}
    if missing := [name for name in _SIGN_IN_SETTINGS if not settings.get(name)]:
        return f"[auth] lacks {listed(missing)}"
    if len(str(settings["cookie_secret"])) < _SHORTEST_SECRET:
        return f"cookie_secret must have at least {_SHORTEST_SECRET} random characters"
    if not str(settings["redirect_uri"]).endswith("/oauth2callback"):
        return "redirect_uri must end in /oauth2callback"
    if not all(map(importlib.util.find_spec, ("authlib", "httpx"))):
        return "Epsilon Desk was installed without its “sign-in” extra"
    return ""
