"""Who is acting."""

from dataclasses import dataclass

from epsilon_desk.foundation.errors import AccessError
from epsilon_desk.ledger.entries import REQUEST_ID, Stamp, new_id


@dataclass(frozen=True)
class Actor:
    """Someone who has been let in. `name` goes on the record; `email` is empty without sign-in."""

    name: str
    may_write: bool
    email: str = ""

    def writer_stamp(self, request_id: str = "") -> Stamp:
        """What every record in the ledger needs, and a reader is refused."""
        if not self.may_write:
            raise AccessError("You may read the ledger, but not add to it.")
        return Stamp(self.name, REQUEST_ID.check(request_id or new_id()))
