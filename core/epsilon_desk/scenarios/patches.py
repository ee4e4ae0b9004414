"""A scenario's JSON as its differences from a frozen example. Part of the link format.

A value that differs leaves its group's list of unconfirmed values, unless the patch gives the list.
"""

from epsilon_desk.foundation.migrations import Values

_UNCONFIRMED = "unconfirmed"


def patch_for(values: Values, example: Values) -> Values:
    patch = {
        name: patch_for(value, example[name]) if _are_groups(value, example[name]) else value
        for name, value in values.items()
        if name != _UNCONFIRMED and value != example[name]
    }
    if values.get(_UNCONFIRMED, []) != _left_unconfirmed(example, patch):
        patch[_UNCONFIRMED] = values[_UNCONFIRMED]
    return patch


def patched(example: Values, patch: Values) -> Values:
    implied = {_UNCONFIRMED: _left_unconfirmed(example, patch)} if _UNCONFIRMED in example else {}
    changed = {
        name: patched(example[name], value) if _are_groups(value, example.get(name)) else value
        for name, value in patch.items()
    }
    return {**example, **implied, **changed}


def _are_groups(*values: object) -> bool:
    return all(isinstance(each, dict) for each in values)


def _left_unconfirmed(example: Values, patch: Values) -> list[str]:
    return [name for name in example.get(_UNCONFIRMED, ()) if name not in patch]
