"""Columns that say who a row is about, and when two cells name the same person or code.

Every key here depends on one cell alone.
"""

import re
from datetime import date
from decimal import Decimal
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from epsilon_desk.foundation.numerals import DecimalMark, digits_of
from epsilon_desk.foundation.wording import plain_key
from epsilon_desk.tables.arrays import each_distinct, holds_only, length_range, without
from epsilon_desk.tables.dates import EXCEL_DAY_ZERO

_PEOPLE = (
    "user|customer|client|patient|employee|emp|person|staff|member|worker|student|pupil|child"
    "|participant|respondent|subject|resident|applicant|candidate|claimant|tenant|donor|citizen"
    "|account|case|payroll|personnel|badge|nhs|ni|mitarbeiter|personal|pers|empl"
)
_NUMBER = "id|no|nr|num|number|nummer|ref|reference|code|key"
_PERSONAL = re.compile(
    rf"(.* )?(e ?mail( address)?|ssn|nino|pesel|passport|mrn|username|({_PEOPLE}) ?({_NUMBER}))"
    rf"|(?!(subject|payroll|account|case|ni)$)({_PEOPLE})|who|pid"
    r"|pernr|(hospital|clock|assignment|file) (no|nr|num|number)"
)
_FULL_NAME = re.compile(rf"((full|{_PEOPLE}) ?)?name")
_PART_OF_NAME = re.compile(r"(first|last|family|given|fore|sur) ?name")
_NUMBERING = re.compile(r"(.* )?(g?u?u?id|identifier|ref|reference)|key|case|claim|record|policy")
_NOT_A_PERSON = re.compile(
    r"\b(dept|department|division|team|unit|site|location|cent(re|er)|ward|clinic|hospital|school"
    r"|group|region|area|country|store|branch|company|job|grade|position|role|type|category"
    r"|product|project|manager|supervisor|approver|doctor|consultant|teacher)\b"
    r"(?! member|(?<=hospital) n(o|umber)$)"
)
# Invisible, or what one program leaves of another's escapes.
_LEFTOVERS = re.compile(r"^'|[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]|_x000[9ad]_")
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
# With a power as Excel writes one. Without its sign, 12E3 is as likely a code.
_MAY_BE_NUMBER = re.compile(r"[^a-z]*(e\+\d{1,3})?")
_SIMPLE_NUMBER = r"^0*(\d{1,30})(?:\.00?)?$"
_SIMPLE_WORD = r"^[0-9-]*[A-Za-z][!-*,-~]*(?: [!-*,-~]+)*$"
EXACT_DIGITS = 18
_MOST_DIGITS = 40


def heading_words(heading: str) -> str:
    return re.sub(r"[\W_]+", " ", heading.lower().replace("#", " no")).strip()


def is_personal(heading: str) -> bool:
    """Such as "Staff no.": rows that share a value under it are one person's."""
    return bool(_PERSONAL.fullmatch(heading_words(heading))) and not names_something_else(heading)


def is_full_name(heading: str) -> bool:
    return bool(_FULL_NAME.fullmatch(heading_words(heading)))


def is_part_of_name(heading: str) -> bool:
    return bool(_PART_OF_NAME.fullmatch(heading_words(heading)))


def ends_in_number(heading: str) -> bool:
    """Such as "Roll no.", which only its cells can show to be a person's."""
    return bool(re.search(r"(?<!pa)id$|\b(no|nr|num|number)$", heading_words(heading)))


def is_numbering(heading: str) -> bool:
    """Such as "ID" or "Visit ref", which may number people or only their records."""
    return bool(_NUMBERING.fullmatch(heading_words(heading))) and not names_something_else(heading)


def is_identifying(heading: str) -> bool:
    """Whether it says who a row is about, or which record it is."""
    is_name = is_full_name(heading) or is_part_of_name(heading)
    return is_name or is_numbering(heading) or is_personal(heading)


def names_something_else(heading: str) -> bool:
    """Such as "Cost centre" or "Manager ID"."""
    return bool(_NOT_A_PERSON.search(heading_words(heading)))


def code_key(cell: str, mark: DecimalMark) -> str:
    """Equal for the ways in which programs write one code: 1001, 001001, 1001.0 and 1,001."""
    text = plain_key(_LEFTOVERS.sub("", cell.lower()))
    if _ISO_DAY.fullmatch(text):  # A number under a date's format.
        return _serial(text) or text
    if not _MAY_BE_NUMBER.fullmatch(text):
        return text
    other: DecimalMark = "comma" if mark == "point" else "point"
    return _whole_number(text, mark) or _whole_number(text, other) or text


def code_keys(cells: pa.ChunkedArray, mark: DecimalMark) -> pa.ChunkedArray:
    """`code_key` of each cell. Arrow does those that need only a change of case or of zeros."""
    if holds_only(cells, "0", "9") and length_range(cells)[1] <= EXACT_DIGITS:
        return cells.cast("int64").cast("string")
    is_number = pc.match_substring_regex(cells, _SIMPLE_NUMBER)
    is_word = pc.and_not(
        pc.match_substring_regex(cells, _SIMPLE_WORD),
        pc.match_substring(cells, "_x000", ignore_case=True),
    )
    others = without(cells, pc.or_(is_number, is_word))
    return pc.coalesce(
        pc.replace_substring_regex(pc.if_else(is_number, cells, None), _SIMPLE_NUMBER, r"\1"),
        each_distinct(others, partial(code_key, mark=mark), pa.string()),
        pc.ascii_lower(cells),
    )


def loose_keys(keys: pa.ChunkedArray) -> pa.ChunkedArray:
    """Of code keys. Equal where only signs, spaces, accents or zeros differ: "e-001" and "e1"."""
    plain = pc.utf8_normalize(pc.replace_substring(keys, "&", "and"), "NFKD")
    bare = pc.replace_substring_regex(plain, r"[^\pL\pN]+", "")
    loose = pc.replace_substring_regex(bare, r"(^|\D)0+(\d)", r"\1\2")
    return pc.if_else(pc.equal(loose, ""), keys, loose)


def _whole_number(text: str, mark: DecimalMark) -> str | None:
    digits = digits_of(text, mark)
    if digits is None or abs((value := Decimal(digits)).adjusted()) > _MOST_DIGITS:
        return None
    return str(int(value)) if value == int(value) else None


def _serial(day: str) -> str | None:
    try:
        days = (date.fromisoformat(day) - EXCEL_DAY_ZERO.date()).days
    except ValueError:
        return None
    return str(days - (days <= 60))  # Excel counts a 29 February 1900.
