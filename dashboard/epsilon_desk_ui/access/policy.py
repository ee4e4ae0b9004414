"""The one place that decides what a visitor may do. docs/hosting.md states the rules."""

import getpass
import ipaddress
import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from epsilon_desk.foundation.errors import AccessError, InputError
from epsilon_desk.foundation.wording import quoted
from epsilon_desk.ledger.entries import NOT_SIGNED_IN
from epsilon_desk.services.actor import Actor
from epsilon_desk_ui.access.identity import Identity
from epsilon_desk_ui.access.settings import SignInSettings

_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")
_OFF = "The ledger, lasting saves and uploads are switched off"
_TO_USE = "to use the ledger, lasting saves and uploads."


@dataclass(frozen=True)
class Visitor:
    """Admitted unless there is a `refusal`. With no `account`, it is whoever is at the computer."""

    account: str = ""
    may_write: bool = False
    refusal: str = ""
    can_sign_in: bool = False
    is_requester: bool = False
    name: str = ""

    @property
    def role(self) -> str:
        if self.refusal:
            return "No access"
        return "Writer" if self.may_write else "Requester" if self.is_requester else "Reader"

    def admitted(self) -> Actor:
        if self.refusal:
            raise AccessError(self.refusal)
        name = self.name or self.account or _local_account()
        return Actor(name, self.may_write, self.account, self.is_requester)


SIGNED_OUT = Visitor(refusal=f"You have signed out. Sign in again {_TO_USE}", can_sign_in=True)
_EXPIRED = Visitor(refusal=f"Your sign-in has expired. Sign in again {_TO_USE}", can_sign_in=True)


@dataclass(frozen=True)
class Policy:
    is_reachable: bool
    # Once asked for, sign-in holds on loopback too: a tunnel can make any server reachable.
    sign_in: SignInSettings | None = None
    fault: str = ""

    @classmethod
    def of(
        cls, address: str | None, hosts: Collection[str], secrets: Mapping[str, Any]
    ) -> "Policy":
        """For a server that listens on `address` and answers to `hosts`. None or empty is all."""
        is_reachable = not (address and hosts and all(map(is_loopback, (address, *hosts))))
        if "access" not in secrets:
            return cls(is_reachable)
        try:
            return cls(is_reachable, SignInSettings.read(secrets.get("auth"), secrets["access"]))
        except InputError as error:
            return cls(is_reachable, fault=str(error))

    def identity(self, claims: Mapping[str, Any]) -> Identity | None:
        is_signed_in = claims.get("is_logged_in") is True
        return Identity(claims, self.sign_in) if self.sign_in and is_signed_in else None

    def visitor(self, claims: Mapping[str, Any], headers: Mapping[str, str]) -> Visitor:
        """`claims` are what the sign-in provider has said of them, if anything."""
        if self.fault:
            return Visitor(refusal=f"{_OFF}, because sign-in is set up wrongly: {self.fault}.")
        if identity := self.identity(claims):
            return _signed_in(identity)
        if self.sign_in:
            return Visitor(refusal=f"Sign in {_TO_USE}", can_sign_in=True)
        if self.is_reachable or any(name.lower() in _PROXY_HEADERS for name in headers):
            return Visitor(
                refusal=f"{_OFF}, because other people can reach this server and it has no "
                "sign-in. Whoever runs it can set one up, as the hosting guide describes."
            )
        return Visitor(may_write=True)


def _signed_in(identity: Identity) -> Visitor:
    if time.time() >= identity.ends:
        return _EXPIRED
    visitor, settings = Visitor(identity.account, name=identity.name), identity.settings
    if refusal := _why_not(identity):
        subject = f", and give them your account's subject: {quoted(identity.subject, 255)}"
        return replace(visitor, refusal=f"{refusal} Ask whoever runs this server{subject}.")
    may_write, is_requester = map(identity.is_among, (settings.writers, settings.requesters))
    return replace(visitor, may_write=may_write, is_requester=is_requester)


def _why_not(identity: Identity) -> str:
    settings = identity.settings
    if not identity.is_from_our_issuer:
        return "Your account belongs to another organisation."
    if identity.is_blocked:
        return "Your access has been withdrawn."
    if identity.is_among((*settings.readers, *settings.requesters, *settings.writers)):
        return ""
    if "_claim_names" in identity.claims:  # Entra ID's sign that it has left the groups out.
        return "You are in too many groups for your sign-in provider to list them."
    if identity.email or settings.issuer:
        return f"{quoted(identity.name, 254)} is not on this server's list."
    return "Your sign-in provider has not confirmed your email address."


def operator() -> Actor:
    """Whoever runs a command. They can reach the database itself, so no list limits them."""
    return Visitor(may_write=True).admitted()


def _local_account() -> str:
    """Who made an entry, where nobody has signed in."""
    try:
        return f"{getpass.getuser()} ({NOT_SIGNED_IN})"
    except (KeyError, OSError):  # An account with no name, as in many containers.
        return NOT_SIGNED_IN


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"
