"""Who someone is, by the claims of their ID token (OpenID Connect Core 1.0, sections 2 and 5.7)."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from epsilon_desk.ledger.entries import with_account
from epsilon_desk_ui.access.settings import Member, SignInSettings

_LONGEST_NAME = 60
_CODE_DIGITS = 16


@dataclass(frozen=True)
class Identity:
    claims: Mapping[str, Any]
    settings: SignInSettings

    @property
    def is_from_our_issuer(self) -> bool:
        return self.settings.issuer in ("", self.claims.get("iss"))

    @property
    def email(self) -> str:
        """Empty unless the provider, or the operator on its behalf, vouches for it."""
        flag = self.claims.get("email_verified")  # Some providers send it as text.
        is_trusted = flag is None and self.settings.trust_email and self.is_from_our_issuer
        return self._stated_email if flag in (True, "true") or is_trusted else ""

    @property
    def subject(self) -> str:
        return self._text("sub")

    @property
    def account(self) -> str:
        """What their scenarios and downloads belong to."""
        return self.email or self.code

    @property
    def code(self) -> str:
        """Issuer and subject together never pass to another person."""
        both = f"{self._text('iss')} {self.subject}"
        return hashlib.sha256(both.encode(errors="replace")).hexdigest()[:_CODE_DIGITS]

    @property
    def name(self) -> str:
        """For the record."""
        stated = self._text("name") or self._text("preferred_username") or self._stated_email
        printable = "".join(filter(str.isprintable, stated))[:_LONGEST_NAME].strip()
        return self.email or with_account(printable or "Unnamed", self.code)

    @property
    def began(self) -> int:
        return self._time("iat")

    @property
    def ends(self) -> float:
        hours = self.settings.sign_in_hours
        return self.began + 3600 * hours if hours else self._time("exp")

    @property
    def is_blocked(self) -> bool:
        # An unverified address cannot let anyone in, but it can keep them out.
        return self._is_among(self.settings.blocked, self._stated_email)

    def is_among(self, members: Iterable[Member]) -> bool:
        return self._is_among(members, self.email)

    def _is_among(self, members: Iterable[Member], email: str) -> bool:
        return any(
            _spelling(each) == email if isinstance(each, str) else self._has(each)
            for each in members
        )

    def _has(self, wanted: Mapping[str, str]) -> bool:
        held = ((value, self.claims.get(claim)) for claim, value in wanted.items())
        return bool(self.subject) and all(
            value in (own if isinstance(own, list) else [own]) for value, own in held
        )

    @property
    def _stated_email(self) -> str:
        return _spelling(self._text("email"))

    def _text(self, claim: str) -> str:
        value = self.claims.get(claim)
        return value if isinstance(value, str) else ""

    def _time(self, claim: str) -> int:
        value = self.claims.get(claim)
        return int(value) if isinstance(value, int | float) else 0


def _spelling(email: str) -> str:
    """Only ASCII is put in lower case, or the Kelvin sign would pass for a k."""
    return email.strip().encode(errors="replace").lower().decode()
