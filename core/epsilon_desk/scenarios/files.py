"""Scenario files: versioned JSON. docs/formats.md is the specification."""

import json
import re
from collections import Counter
from itertools import accumulate

from epsilon_desk.errors import FormatError, InputError
from epsilon_desk.phrasing import quoted
from epsilon_desk.scenarios.scenario import Scenario

FORMAT = "epsilon-desk-scenario"
VERSION = 1
MOST_BYTES = 256 * 1024
MOST_LEVELS = 32

_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|[][{}]')
_LEVEL_CHANGE = {"{": 1, "[": 1, "}": -1, "]": -1}


def to_file(scenario: Scenario) -> bytes:
    document = {"format": FORMAT, "version": VERSION, "scenario": scenario.model_dump(mode="json")}
    return f"{json.dumps(document, ensure_ascii=False, indent=2)}\n".encode()


def from_file(content: bytes) -> Scenario:
    if len(content) > MOST_BYTES:
        raise FormatError(f"The file is too large: the limit is {MOST_BYTES // 1024} KB.")
    document = read_json(content, "file")
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise FormatError("The file is JSON, but it is not an Epsilon Desk scenario.")
    check_version(document.get("version"), "file")
    return read_scenario(document.get("scenario"), "file")


def check_version(version: object, carrier: str) -> None:
    """`carrier`, here and below, is the word for what is being opened: "link" or "file"."""
    if isinstance(version, bool) or not isinstance(version, int | float) or not version >= 1:
        raise FormatError(f"The {carrier} does not give its format version as a number, such as 1.")
    if version > VERSION:
        raise FormatError(
            f"The {carrier} was made by a newer Epsilon Desk (format version {version}; "
            f"this one reads up to {VERSION}). Update Epsilon Desk to open it."
        )


def read_json(content: bytes, carrier: str) -> object:
    text = _decoded(content).strip()
    if not text:
        raise FormatError(f"The {carrier} is empty.")
    if not text.startswith("{"):
        raise FormatError(
            f"The {carrier} is not an Epsilon Desk scenario. That is JSON, starting with “{{”; "
            "a CSV report cannot be opened as one."
        )
    if _levels(text) > MOST_LEVELS:
        raise FormatError(f"The {carrier} has more than {MOST_LEVELS} levels of nesting.")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        cut_off = error.pos >= len(text) or not text.endswith("}")
        problem = "cut off" if cut_off else f"damaged at line {error.lineno}, column {error.colno}"
        raise FormatError(f"The {carrier} is {problem}.") from None
    except InputError as error:
        raise FormatError(f"The {carrier} cannot be opened. {error}") from None
    except ValueError:
        raise FormatError(f"The {carrier} has an endless number.") from None


def read_scenario(values: object, carrier: str) -> Scenario:
    """Refuses a missing value: filling it in would make the meaning depend on today's default."""
    try:
        scenario = Scenario.checked(values)
        if missing := next(scenario.defaulted_paths(), None):
            raise InputError("A value is missing.", missing)
    except InputError as error:
        where = f" See {quoted(error.path)}." if error.path else ""
        raise FormatError(f"The {carrier} cannot be opened. {error}{where}") from None
    return scenario


def _decoded(content: bytes) -> str:
    """UTF-8 or UTF-16, with or without a mark; else what Notepad calls ANSI."""
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")


def _levels(text: str) -> int:
    """Counted here, because the parser's own limit varies with Python's version and stack."""
    return max(accumulate(_LEVEL_CHANGE.get(each, 0) for each in _STRING_OR_BRACKET.findall(text)))


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    for key, times in Counter(key for key, _ in pairs).items():
        if times > 1:
            raise InputError(f"It gives {quoted(key)} twice.")
    return dict(pairs)
