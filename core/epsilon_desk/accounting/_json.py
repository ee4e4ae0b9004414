"""Mechanisms as versioned JSON. What has been stored never changes its meaning."""

import json
from collections.abc import Callable
from dataclasses import fields
from typing import Any

from epsilon_desk.accounting import _limits
from epsilon_desk.accounting._limits import ParameterError
from epsilon_desk.accounting._mechanisms import (
    ApproxDP,
    Gaussian,
    Laplace,
    Mechanism,
    Poisson,
    PureDP,
    Step,
    check_mechanism,
    composed,
)
from epsilon_desk.foundation.errors import FormatError
from epsilon_desk.foundation.strict_json import check_version, read_json
from epsilon_desk.foundation.wording import listed, quoted

_FORMAT = "epsilon-desk-mechanism"
_VERSION = 1
_KINDS: dict[str, type[Gaussian | Laplace | PureDP | ApproxDP | Poisson]] = {
    "gaussian": Gaussian,
    "laplace": Laplace,
    "pure": PureDP,
    "approximate": ApproxDP,
    "poisson": Poisson,
}
_FIELDS = {kind: [field.name for field in fields(each)] for kind, each in _KINDS.items()}


def to_json(mechanism: Mechanism) -> str:
    """Equal mechanisms give the same text."""
    counted = check_mechanism("mechanism", mechanism)._counted()
    steps = [{"count": count, **_written(step)} for step, count in counted]
    return json.dumps({"format": _FORMAT, "version": _VERSION, "steps": steps})


def from_json(text: str | bytes) -> Mechanism:
    """Raises a FormatError if `text` is no mechanism, and a ParameterError for a bad value."""
    content, encoding = (
        (text.encode(errors="replace"), "utf-8") if isinstance(text, str) else (text, None)
    )
    document = read_json(content, "text", "an Epsilon Desk mechanism", encoding)
    if document.get("format") != _FORMAT:
        raise FormatError("The text is JSON, but it is not an Epsilon Desk mechanism.")
    check_version(document.get("version"), _VERSION, "text")
    _check_names(document, ["format", "version", "steps"])
    steps = document["steps"]
    if not isinstance(steps, list) or not all(isinstance(step, dict) for step in steps):
        raise ParameterError("steps must be a list of objects.", "steps")
    counts = [_limits.COUNT.whole("count", step.pop("count", None)) for step in steps]
    return composed(zip(map(_read, steps), counts, strict=True))


def stored_steps(text: str) -> list[tuple[Step, int]]:
    """Of what `to_json` wrote, several times as fast as `from_json`, which trusts nothing."""
    steps = json.loads(text)["steps"]
    counts = [step.pop("count") for step in steps]
    return [(_read(step), count) for step, count in zip(steps, counts, strict=True)]


def _written(step: Step) -> dict[str, object]:
    kind = next(name for name, each in _KINDS.items() if isinstance(step, each))
    values = {name: getattr(step, name) for name in _FIELDS[kind]}
    if isinstance(step, Poisson):
        values["mechanism"] = _written(step.mechanism)
    return {"kind": kind, **values}


def _read(values: dict[str, Any]) -> Step:
    kind = values.pop("kind", None)
    if not isinstance(kind, str) or kind not in _KINDS:
        message = f"kind must be {listed(list(_KINDS), 'or')}, not {quoted(kind)}."
        raise ParameterError(message, "kind")
    _check_names(values, _FIELDS[kind])
    if isinstance(values.get("mechanism"), dict):
        values["mechanism"] = _read(values["mechanism"])
    build: Callable[..., Step] = _KINDS[kind]
    return build(**values)


def _check_names(values: dict[str, Any], expected: list[str]) -> None:
    """A setting that was ignored or filled in could change the privacy loss unnoticed."""
    for name in sorted(values.keys() ^ set(expected)):
        problem = "is missing" if name in expected else "is not a setting that is known here"
        raise ParameterError(f"{quoted(name)} {problem}.", name)
