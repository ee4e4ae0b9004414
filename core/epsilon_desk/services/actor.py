"""Who is acting."""

from dataclasses import dataclass, replace

from epsilon_desk.foundation.errors import AccessError
from epsilon_desk.foundation.fields import Text
from epsilon_desk.ledger.entries import NOT_SIGNED_IN, REQUEST_ID, Stamp, new_id
from epsilon_desk.ledger.events import FiledRequest

NAME = Text("Your name", "Without sign-in, names are not verified.", longest=80, may_be_blank=True)
_ONLY_READING = "You may read the ledger, but not add to it."
_ONLY_REQUESTS = "You may request a spend, and carry it out once it is approved, but no more."


@dataclass(frozen=True)
class Actor:
    """Someone who has been let in. `name` goes on the record; without sign-in, no `account`."""

    name: str
    may_write: bool
    account: str = ""
    # Whoever may write may also request.
    is_requester: bool = False

    @property
    def may_request(self) -> bool:
        return self.may_write or self.is_requester

    def calling_themselves(self, typed: str) -> "Actor":
        """Without sign-in, a name is whatever was typed, and the record says so."""
        if self.account or not (name := NAME.check(typed)):
            return self
        return replace(self, name=f"{name} ({NOT_SIGNED_IN})")

    def writer_stamp(self, request_id: str = "") -> Stamp:
        """What every record in the ledger needs, and a reader is refused."""
        if not self.may_write:
            raise AccessError(_ONLY_REQUESTS if self.is_requester else _ONLY_READING)
        return self.requester_stamp(request_id)

    def requester_stamp(self, request_id: str = "") -> Stamp:
        if not self.may_request:
            raise AccessError(_ONLY_READING)
        return Stamp(self.name, REQUEST_ID.check(request_id or new_id()))

    def may_carry_out(self, request: FiledRequest | None) -> bool:
        return self.may_write or bool(
            self.is_requester and request and request.stamp.is_by(self.name)
        )

    def check_carrying_out(self, request: FiledRequest | None) -> None:
        if not self.may_carry_out(request):
            raise AccessError(_ONLY_REQUESTS)
