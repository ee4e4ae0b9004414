"""Scenario files: versioned JSON. docs/formats.md is the specification."""

import json

from epsilon_desk.foundation.errors import FormatError, InputError
from epsilon_desk.foundation.strict_json import check_version, read_json
from epsilon_desk.foundation.wording import quoted
from epsilon_desk.scenarios.migrations import MIGRATIONS
from epsilon_desk.scenarios.scenario import Scenario

FORMAT = "epsilon-desk-scenario"
VERSION = MIGRATIONS.version
CONTENTS = "an Epsilon Desk scenario"


def to_file(scenario: Scenario) -> bytes:
    document = {"format": FORMAT, "version": VERSION, "scenario": scenario.model_dump(mode="json")}
    return f"{json.dumps(document, ensure_ascii=False, indent=2)}\n".encode()


def from_file(content: bytes, encoding: str | None = None) -> Scenario:
    document = read_json(content, "file", CONTENTS, encoding)
    if document.get("format") != FORMAT:
        raise FormatError(f"The file is JSON, but it is not {CONTENTS}.")
    version = check_version(document.get("version"), VERSION, "file")
    return read_scenario(document.get("scenario"), version, "file")


def read_scenario(values: object, version: int, carrier: str) -> Scenario:
    """Refuses a missing value: filling it in would make the meaning depend on today's default."""
    if isinstance(values, dict):  # Anything else is refused below.
        values = MIGRATIONS.migrated(values, version)
    try:
        scenario = Scenario.checked(values)
        if missing := next(scenario.defaulted_paths(), None):
            raise InputError("A value is missing.", missing)
    except InputError as error:
        where = f" See {quoted(error.path)}." if error.path else ""
        raise FormatError(f"The {carrier} cannot be opened. {error}{where}") from None
    return scenario
