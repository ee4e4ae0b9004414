"""The user's own points, from a spreadsheet."""

from dataclasses import dataclass

from epsilon_desk.checks.frontier.inputs import FrontierInputs, Point
from epsilon_desk.checks.frontier.series import OWN
from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.fields import Rows
from epsilon_desk.foundation.figures import exact
from epsilon_desk.foundation.guarantee import EPSILON_HEADINGS
from epsilon_desk.foundation.wording import plain_key, quoted
from epsilon_desk.tables.columns import cell_by_cell
from epsilon_desk.tables.reading import Reading
from epsilon_desk.tables.records import Records

_NO_PRIVACY = ("inf", "infinity", "∞", "none", "no privacy", "non-private", "baseline")


@dataclass(frozen=True)
class OwnResults:
    inputs: FrontierInputs
    # Whether accuracies such as 0.85 were read as 85%.
    were_shares: bool


def with_own_results(inputs: FrontierInputs, reading: Reading) -> OwnResults:
    """They replace the earlier ones, and are judged by. An InputError names each bad row."""
    records, table = reading.records, inputs.fields()["own_points"]
    reading.require_layout()
    assert isinstance(table, Rows)
    if not 0 < len(records) <= table.most + 1:
        raise InputError(f"The file has {len(records):,} rows. {table.limit_text}")
    names = records.named(*EPSILON_HEADINGS) or "epsilon", _accuracy_column(records)
    for name in names:
        reading.require_column(name, holds_numbers=True)
    texts = [records.column(each).text.fill_null("").to_pylist() for each in names]
    values = [cell_by_cell(records, each, "numbers", reading.dialogue) for each in names]
    plain = [each for text, each in zip(texts[1], values[1], strict=True) if "%" not in text]
    were_shares = bool(plain) and all((each or 0) <= 1 for each in plain) and "%" not in names[1]
    changes: dict[str, object] = {"series": OWN, "own_accuracy_without_privacy": None}
    points, problems = [], []
    for row, *cells in zip(records.numbers, *texts, *values, strict=True):
        epsilon_text, accuracy_text, epsilon, accuracy = cells
        if accuracy is not None and (were_shares or "%" in accuracy_text):
            accuracy = float(100 * exact(accuracy))
        is_baseline = plain_key(epsilon_text) in _NO_PRIVACY
        typed = {
            "epsilon": 1 if is_baseline else _or_its_text(epsilon, epsilon_text),
            "accuracy": _or_its_text(accuracy, accuracy_text),
        }
        try:
            point = Point.checked(typed)
        except InputError as error:
            problems.append(f"Row {row}: {error}")
            continue
        if is_baseline:
            changes["own_accuracy_without_privacy"] = point.accuracy
        else:
            points.append(point.model_dump())
    if problems:
        raise InputError(" ".join(problems))
    return OwnResults(
        inputs.edited(changes | {"own_points": points}).following(inputs), were_shares
    )


def _or_its_text(value: float | None, text: str) -> float | str | None:
    """So that a refusal can quote a cell that is not a number."""
    return (text or None) if value is None else value


def _accuracy_column(records: Records) -> str:
    found = [each for each in records.columns if "accuracy" in each or each == "acc"]
    if len(found) > 1 and "accuracy" not in found:
        raise InputError(
            f"Both {quoted(found[0])} and {quoted(found[1])} could be the accuracy. Head the one "
            "that you mean “accuracy”."
        )
    return found[0] if len(found) == 1 else "accuracy"
