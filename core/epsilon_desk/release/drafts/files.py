"""A plan as a file, to use on next month's table. docs/formats.md is the specification."""

import json

from epsilon_desk.foundation.errors import FormatError, InputError
from epsilon_desk.foundation.migrations import Migrations
from epsilon_desk.foundation.strict_json import MOST_BYTES, check_version, read_json
from epsilon_desk.foundation.wording import quoted
from epsilon_desk.release.drafts.draft import Draft

FORMAT = "epsilon-desk-release-plan"
MIGRATIONS = Migrations(lambda plan: plan | {"rehearsed_on": ""})
_CONTENTS = "an Epsilon Desk release plan"


def to_file(draft: Draft) -> bytes:
    """Declarations only: bounds and groups that were taken from the data are left out."""
    values = draft.model_dump(mode="json")
    for measure in values["measures"]:
        if measure["bounds_from"] == "data":
            measure |= {"low": None, "high": None}
    for grouping in values["groupings"]:
        if grouping["is_from_data"]:
            grouping["groups"] = ""
    document = {"format": FORMAT, "version": MIGRATIONS.version, "plan": values}
    content = f"{json.dumps(document, ensure_ascii=False, indent=2)}\n".encode()
    if len(content) > MOST_BYTES:
        raise InputError(f"The plan is too large to save: the limit is {MOST_BYTES // 1024} KB.")
    return content


def from_file(content: bytes) -> Draft:
    """Refuses a missing value: filling it in would make the meaning depend on today's default."""
    document = read_json(content, "file", _CONTENTS, None)
    if document.get("format") != FORMAT or not isinstance(document.get("plan"), dict):
        raise FormatError(f"The file is JSON, but it is not {_CONTENTS}.")
    version = check_version(document.get("version"), MIGRATIONS.version, "file")
    try:
        draft = Draft.checked(MIGRATIONS.migrated(document["plan"], version))
        for part in (draft, *draft.measures, *draft.groupings):
            if missing := next(part.defaulted_paths(), None):
                raise InputError("A value is missing.", missing)
        if not draft.measures:
            raise InputError("It has nothing to release.", "measures")
    except InputError as error:
        where = f" See {quoted(error.path)}." if error.path else ""
        raise FormatError(f"The plan cannot be opened. {error}{where}") from None
    return draft
