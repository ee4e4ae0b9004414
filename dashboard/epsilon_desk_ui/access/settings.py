"""The operator's [auth] and [access] in secrets.toml. A fault names a setting, never its value."""

import importlib.util
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.wording import listed

# An email address, or claims that must all have these values.
Member = str | Mapping[str, str]

_AUTH = ("redirect_uri", "cookie_secret", "client_id", "client_secret", "server_metadata_url")
_ROLES = ("readers", "requesters", "writers")
_OTHERS = ("blocked", "issuer", "trust_email", "sign_in_hours")
# At many providers people can set these themselves.
_NAMES = {"email", "preferred_username", "upn", "unique_name", "name", "given_name", "family_name"}
_SHORTEST_SECRET = 32
_MOST_HOURS = 30 * 24  # Streamlit's cookie lasts no longer.


@dataclass(frozen=True)
class SignInSettings:
    readers: tuple[Member, ...] = ()
    requesters: tuple[Member, ...] = ()
    writers: tuple[Member, ...] = ()
    blocked: tuple[Member, ...] = ()
    issuer: str = ""
    trust_email: bool = False
    sign_in_hours: float | None = None
    auth: Mapping[str, Any] = field(default_factory=dict, repr=False)

    @classmethod
    def read(cls, auth: object, access: object) -> "SignInSettings":
        is_table = isinstance(access, Mapping) and set(access) <= {*_ROLES, *_OTHERS}
        if not (is_table and isinstance(access, Mapping) and set(access) & set(_ROLES)):
            raise InputError(
                f"[access] must hold {listed(_ROLES, 'or')}, may hold {listed(_OTHERS)}, "
                "and nothing else"
            )
        lists = {name: _members(name, access.get(name, [])) for name in (*_ROLES, "blocked")}
        settings = cls(**{**access, **lists}, auth=_checked_auth(auth))
        settings._check()
        return settings

    def _check(self) -> None:
        hours = self.sign_in_hours
        if hours is not None and not (type(hours) in (int, float) and 0 < hours <= _MOST_HOURS):
            raise InputError(f"sign_in_hours must be a number above 0, up to {_MOST_HOURS}")
        if not isinstance(self.trust_email, bool):
            raise InputError("trust_email must be true or false, without quotation marks")
        # One provider can serve many organisations, each of which names its own users and groups.
        members = (*self.readers, *self.requesters, *self.writers)
        is_needed = self.trust_email or any(isinstance(each, Mapping) for each in members)
        if not isinstance(self.issuer, str) or (is_needed and not self.issuer):
            raise InputError("[access] needs the provider's issuer for trust_email or a claim")


def _members(name: str, given: object) -> tuple[Member, ...]:
    if not isinstance(given, list) or not all(map(_is_member, given)):
        raise InputError(
            f'{name} must be a list of email addresses, or of claims such as {{ groups = "DPO" }}'
        )
    for each in given:
        if isinstance(each, Mapping) and name != "blocked" and set(each) <= _NAMES:
            raise InputError(f"{name} cannot go by {listed([*each])}, which people can change")
    return tuple(given)


def _is_member(given: object) -> bool:
    if isinstance(given, Mapping):
        return bool(given) and all(isinstance(each, str) and each for each in given.values())
    return isinstance(given, str) and "@" in given


def _checked_auth(given: object) -> Mapping[str, Any]:
    auth = given if isinstance(given, Mapping) else {}
    if missing := [name for name in _AUTH if not auth.get(name)]:
        raise InputError(f"[auth] lacks {listed(missing)}")
    if len(str(auth["cookie_secret"])) < _SHORTEST_SECRET:
        raise InputError(f"cookie_secret must have at least {_SHORTEST_SECRET} random characters")
    if not str(auth["redirect_uri"]).endswith("/oauth2callback"):
        raise InputError("redirect_uri must end in /oauth2callback")
    if not all(map(importlib.util.find_spec, ("authlib", "httpx"))):
        raise InputError("Epsilon Desk was installed without its “sign-in” extra")
    return auth
