"""Bytes to text, for tables and scenario files alike."""

import codecs
from collections.abc import Mapping
from dataclasses import dataclass

from epsilon_desk.foundation.errors import FormatError, InputError
from epsilon_desk.foundation.wording import quoted

# Those that a page offers. A command or a program may name any that Python knows.
ENCODINGS: Mapping[str, str] = {
    "utf-8": "UTF-8",
    "windows-1252": "Western European (Windows-1252)",
    "windows-1250": "Central European (Windows-1250)",
    "windows-1251": "Cyrillic (Windows-1251)",
    "windows-1253": "Greek (Windows-1253)",
    "windows-1254": "Turkish (Windows-1254)",
    "windows-1257": "Baltic (Windows-1257)",
    "iso8859-2": "Central European (ISO 8859-2)",
    "cp850": "Western European (DOS)",
    "mac-roman": "Western European (old Mac)",
}
NOT_TEXT = "The file holds bytes that are not text, or is cut short."
# In order of preference: by its letters alone, "Hélène" could as well be Windows-1250's "Hélčne".
_NARROW = ["utf_8", "cp1252", "cp1250", "latin_1"]
# Only these put zero bytes into text.
_WIDE = ["utf_32", "utf_16", "utf_32_le", "utf_32_be", "utf_16_le", "utf_16_be"]
# A table is full of signs, which the library would otherwise hold against every encoding.
_ANY_MESS = 100


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str


def decoded(data: bytes, declared: str | None = None) -> Decoded:
    """A byte that does not fit a `declared` encoding spoils only its own letter."""
    encoding = declared or _guessed(data)
    try:
        text = data.decode(encoding, "replace").removeprefix("\ufeff")
        return Decoded(text, codecs.lookup(encoding).name.replace("cp125", "windows-125"))
    except (LookupError, ValueError):
        raise InputError(
            f"There is no encoding called {quoted(encoding)}. Try utf-8 or windows-1250."
        ) from None


def reread(text: str, guessed: str, other: str) -> str:
    """What the same bytes would say in another encoding."""
    return decoded(text.encode(guessed, "replace"), other).text


def _guessed(data: bytes) -> str:
    import charset_normalizer  # Slow to import, and a link never needs it.

    allowed = _WIDE if b"\0" in data else _NARROW
    matches = charset_normalizer.from_bytes(
        data, cp_isolation=allowed, threshold=_ANY_MESS, preemptive_behaviour=False
    )
    fitting = [name for each in matches for name in each.could_be_from_charset]
    if not fitting:
        raise FormatError(NOT_TEXT)
    return fitting[0] if allowed is _WIDE else min(fitting, key=allowed.index)
