"""What the endpoint and its worker say to each other."""

from typing import Annotated

from pydantic import BaseModel, Field

# JSON holds neither a bare tab nor a bare line break.
BETWEEN_FRAMES, REFUSED = b"\t", b"refused"


class Wanted(BaseModel):
    route: str
    scenario: str
    pinned: str | None
    positions: Annotated[list[dict[str, float]], Field(max_length=1000)]
    # So many of the first are on a slider that is being held.
    held: int = 0
