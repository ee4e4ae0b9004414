"""The steps that `release` and `rehearse` share."""

import os
import shlex
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence

from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.wording import quoted
from epsilon_desk.release.drafts import files, from_data
from epsilon_desk.release.drafts.draft import Draft
from epsilon_desk.release.look.asking import ACCEPT
from epsilon_desk.release.look.inspection import Inspection
from epsilon_desk.tables.numbers import MARKS
from epsilon_desk.tables.reading import Reading
from epsilon_desk_ui.commands.declarations import OVERRIDES
from epsilon_desk_ui.commands.options import asked
from epsilon_desk_ui.commands.output import tell, write


def check_outputs(options: Namespace, formats: set[str]) -> None:
    """Before anything is spent."""
    if options.format == "xlsx" and not options.output and sys.stdout.isatty():
        raise InputError("A workbook cannot be shown here. Give --output a file name.")
    ending = options.output.suffix.lower()[1:] if options.output else ""
    if ending in formats - {options.format}:
        raise InputError(
            f"{options.output} would be written as {options.format}. Add --format {ending}."
        )
    taken = [each.resolve() for each in (options.file, options.plan) if each]
    for path in filter(None, (options.output, options.save_plan)):
        if path.resolve() in taken:
            raise InputError(f"{path} is in use by this command, and would be overwritten.")
        if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
            raise InputError(
                f"Cannot write {path}: it is not a file in a folder that you can write to."
            )
        taken.append(path.resolve())


def save_plan(draft: Draft, options: Namespace) -> None:
    if options.save_plan:
        write(files.to_file(draft), options.save_plan)


def look(inspected: Inspection, draft: Draft, options: Namespace) -> None:
    """Raises the first question that no option answers."""
    if draft.reads_numbers:
        tell([f"Numbers are read as {MARKS[inspected.plan.decimal]}."])
    if not options.hide_rows:
        tell(["A few rows as they were understood, for you alone:", *_aligned(inspected.sample())])
    tell(filter(None, [*inspected.remarks, inspected.about_cap, inspected.about_empty_groups]))
    for question in inspected.questions:
        given = getattr(options, question.key, None)
        if options.plan and question.key in OVERRIDES:  # It was answered when the plan was made.
            given = given or getattr(draft, question.key) != getattr(Draft(), question.key)
        if question.assumed is not None:
            column = next(iter(question.options))
            advice = f"To protect them, add --person {shlex.quote(column)}."
            tell([f"Warning: {question.text} {advice if column else 'Then name it in --person.'}"])
        elif not (given and (question.key != ACCEPT or question.options.keys() & given)):
            raise InputError(asked(question))


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    cells = [[quoted(each, 30)[1:-1] for each in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)


def completed(draft: Draft, reading: Reading) -> Draft:
    for index, measure in enumerate(draft.measures):
        if measure.bounds_from == "data" and measure.column:
            tell([f"Warning: {from_data.BOUNDS_WARNING}"])
            draft = from_data.with_bounds_from_data(draft, index, reading)
    for index, grouping in enumerate(draft.groupings):
        if grouping.is_from_data and grouping.column:
            tell([f"Warning: {from_data.GROUPS_WARNING}"])
            draft = from_data.with_groups_from_data(draft, index, reading)
    return draft
