"""`epsilon-desk claim`. Standard output is the report, and standard error the answer and letter."""

import email
import email.policy
from argparse import Namespace
from pathlib import Path
from typing import cast

import numpy as np

from epsilon_desk.checks.claims.check import CLAIM
from epsilon_desk.checks.claims.handover import MOST_CHARACTERS
from epsilon_desk.checks.claims.letter import letter
from epsilon_desk.checks.claims.limits import ClaimLimits
from epsilon_desk.checks.claims.readers.pasted import left_unread
from epsilon_desk.foundation.errors import FormatError
from epsilon_desk.foundation.guarantee import Guarantee
from epsilon_desk.foundation.text import decoded
from epsilon_desk.scenarios.pasted_claims import with_new_claim
from epsilon_desk.scenarios.reports import report_csv
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk.tables.questions import Dialogue
from epsilon_desk.tables.sources import read_grid
from epsilon_desk_ui.commands.options import read_model
from epsilon_desk_ui.commands.output import tell, write

# Four bytes to a character at most, and a saved email holds its text twice.
_MOST_BYTES = 8 * MOST_CHARACTERS
_PICKLE, _ZIP = (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05"), b"PK\x03\x04"


def run(options: Namespace) -> None:
    limits = read_model(ClaimLimits, options)
    who = read_model(Guarantee, Namespace(unit=options.unit, household_size=options.household_size))
    text = _text_of(options.file, options.encoding)
    scenario = with_new_claim(Scenario(claim_limits=limits, guarantee=who), text)
    if options.vendor:
        scenario = scenario.edited({"claim.vendor": options.vendor})
    outcome = CLAIM.run(scenario)
    verdict, written = outcome.findings.verdict, letter(outcome.result)
    if options.letter:
        write(f"{written}\n".encode(), options.letter)
    tell([f"{verdict.label}. {verdict.sentence}", *outcome.findings.cautions])
    tell(f"Not used in the answer: {each}" for each in left_unread(text))
    tell([] if options.letter else ["", written])
    write(report_csv(scenario))


def _text_of(path: Path, encoding: str | None) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise FormatError(f"Cannot read {path}: {error.strerror}.") from None
    if content.startswith(_PICKLE) or (content.startswith(_ZIP) and b"data.pkl" in content):
        raise FormatError(
            "This is a checkpoint, which can run code and is never opened. Ask for what "
            "print(privacy_engine.accountant.state_dict()) shows, as text."
        )
    if len(content) > _MOST_BYTES:
        raise FormatError(
            f"The file is too large: the limit is {MOST_CHARACTERS:,} characters. "
            "Keep only the part with the privacy settings."
        )
    if content.startswith(_ZIP):
        grid = read_grid(content, Dialogue({}))
        rows = grid.rows(np.arange(len(grid.row_numbers))).values()
        return "\n".join("\t".join(cell or "" for cell in row) for row in rows)
    if path.suffix.lower() == ".eml":
        message = email.message_from_bytes(content, policy=email.policy.default)
        parts = (each for each in message.walk() if each.get_content_type() == "text/plain")
        return "\n".join(
            decoded(cast(bytes, each.get_payload(decode=True)), each.get_content_charset()).text
            for each in parts
        )
    return decoded(content, encoding).text
