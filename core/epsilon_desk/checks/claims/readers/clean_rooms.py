"""AWS Clean Rooms: a privacy budget template."""

import re
from collections.abc import Iterator

from epsilon_desk.checks.claims.readers import json_objects, platforms
from epsilon_desk.checks.claims.readers.json_objects import Object, as_number, plain
from epsilon_desk.checks.claims.readers.platforms import PlatformBudget
from epsilon_desk.checks.claims.readers.reader import Found, Paste, pieces, spelt_out
from epsilon_desk.foundation.errors import InputError

SOURCE = "clean rooms"

_NAMES = r"(?:privacy[-_]?budget[-_]?type|users_?noise_?per_?query)"
_IN_JSON = re.compile(rf"""["']{_NAMES}["']\s*+:""", re.IGNORECASE)
# YAML, Terraform, a command and a call in Python have the same names.
_ANYWHERE = re.compile(rf"""{_NAMES}["']?(?:\s*+[:=]|\s++DIFFERENTIAL)""", re.IGNORECASE)
_REFRESH = re.compile(
    r"""auto[-_]?refresh["']?[\s:=]++["']?(CALENDAR_MONTH|NONE)\b["']?""", re.IGNORECASE
)
_SHORTHAND = re.compile(r"differentialPrivacy=\{(?:\w++=\d++,)?epsilon=(\d++)")
_RESOURCE = re.compile(
    r"""\b(\w++):\s++Type:\s*+["']?AWS::CleanRooms::PrivacyBudget|_privacy_budget_template"\s++"([\w-]++)"""
)
_RENEWALS = {"calendarmonth": "monthly", "none": "never"}


def read(paste: Paste) -> Iterator[Found]:
    if not _ANYWHERE.search(paste.text):
        return
    yield Found("kind", "budget", "")
    objects = list(json_objects.objects(paste, _IN_JSON, "Clean Rooms template"))
    templates = [
        each for each in objects if "privacy_budget_type" in each or "auto_refresh" in each
    ]
    if private := [each for each in templates if "epsilon" in _parameters(each)]:
        yield from platforms.of_budgets(map(_budget, private))
        return
    for template in templates:
        if plain(template.get("privacy_budget_type")) == "accessbudget":
            yield Found("query count", True, template.words("privacy_budget_type"))
    yield from _outside_a_template(paste.text, objects)


def _parameters(template: Object) -> Object:
    """CloudFormation leaves out the inner level."""
    parameters = template.within("parameters")
    return (
        parameters.within("differential_privacy")
        if "differential_privacy" in parameters
        else parameters
    )


def _budget(template: Object) -> PlatformBudget:
    found = list(_parameters(template).found("epsilon", "claimed_epsilon"))
    if "auto_refresh" in template:
        renews = _RENEWALS.get(plain(template.get("auto_refresh") or ""))
        found.append(spelt_out("renews", renews, template.words("auto_refresh")))
    identifier = template.get("id")
    return PlatformBudget(identifier if isinstance(identifier, str) else "", found, template.rank)


def _outside_a_template(text: str, objects: list[Object]) -> Iterator[Found]:
    """An ε on a line of its own is read as any other line is."""
    if len(set(_RESOURCE.findall(text))) > 1:
        raise InputError("The text has several budget templates. Ask for them as one JSON list.")
    for parameters in objects:
        yield from parameters.found("epsilon", "claimed_epsilon")
    for short in pieces(_SHORTHAND, text):
        yield spelt_out("claimed_epsilon", as_number(short[1]), short[0])
    for refresh in pieces(_REFRESH, text):
        yield Found("renews", _RENEWALS[plain(refresh[1])], refresh[0])
