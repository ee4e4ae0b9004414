"""Filling the templates. Whatever goes into one is escaped, except our own charts."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from epsilon_desk.foundation.direction import contained
from epsilon_desk_ui.documents.blocks import runs
from epsilon_desk_ui.documents.provenance import BASES, MARKS, NO_LEGAL_FINDING


def rendered(template: str, **values: object) -> bytes:
    return _templates().get_template(template).render(values).encode()


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("epsilon_desk_ui.documents"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_unbroken,
    )
    templates.globals.update(bases=BASES, marks=MARKS, no_legal_finding=NO_LEGAL_FINDING)
    templates.filters["runs"] = runs
    return templates


def _unbroken(value: object) -> object:
    """Keeps "ε = 1" on one line, and in its order."""
    return contained(value).replace(" = ", "\xa0=\xa0") if type(value) is str else value
