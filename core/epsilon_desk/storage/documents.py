"""The JSON that the ledger stores. Each document states its version.

To add a field to one, add a step to its migrations and a fixture to tests/fixtures/database.
"""

import json
from dataclasses import dataclass
from typing import Generic, TypeVar

from pydantic import BaseModel

from epsilon_desk.foundation.migrations import Migrations, Values
from epsilon_desk.ledger.terms import Terms
from epsilon_desk.release.figures import Release
from epsilon_desk.storage.failures import too_new

_Model = TypeVar("_Model", bound=BaseModel)


@dataclass(frozen=True)
class DocumentFormat(Generic[_Model]):
    name: str
    model: type[_Model]
    migrations: Migrations

    def write(self, value: _Model) -> str:
        return json.dumps({"version": self.migrations.version, **value.model_dump(mode="json")})

    def read(self, document: str) -> _Model:
        """Today's default never fills a gap."""
        values = json.loads(document)
        version = values.pop("version", 1)  # None was stated before version 4 of the database.
        if type(version) is not int or version < 1:
            raise ValueError("Its version is not a version.")
        if version > self.migrations.version:
            raise too_new(self.name, version, self.migrations.version)
        values = self.migrations.migrated(values, version)
        if values.keys() != self.model.model_fields.keys():
            raise ValueError("It has other fields than its version should.")
        return self.model.model_validate(values)


def _add_capping_and_spellings(release: Values) -> Values:
    """As they were before they could be otherwise. Version 3 of the database has them already."""
    plan = {
        "capping": "first rows",
        "percent": "shares",
        "similar_groups": "different",
        "similar_people": "different",
    }
    return release | {"plan": plan | release["plan"]}


def _add_columns_and_groupings(release: Values) -> Values:
    """So far there was one column, and one list of groups at most."""
    plan = dict(release["plan"])
    measure = {name: plan.pop(name) for name in ("column", "statistics", "bounds", "edges")}
    by, groups = plan.pop("by"), plan.pop("groups")
    grouping = {"column": by, "kind": "groups", "listed": groups, "edges": [], "has_others": False}
    plan |= {
        "measures": [measure | {"has_private_bounds": False}],
        "groupings": [grouping] if by else [],
        "impossible": [],
        "with_totals": False,
        "gap": "",
        "bounds_share": 0,
        "interval_share": 0,
        "dates": "",
        "measuring": "separately",
    }

    def result(old: Values) -> Values:
        column = "" if old["statistic"] == "count" else measure["column"]
        kept = {name: value for name, value in old.items() if name != "group"}
        added = {"column": column, "is_gap": False, "is_impossible": False}
        return kept | added | {"groups": [old["group"]] if by else []}

    return release | {
        "plan": plan,
        "found_bounds": {},
        "results": [*map(result, release["results"])],
    }


def _allow_rehearsals(release: Values) -> Values:
    """`from_data` may now hold "settings", which an earlier Epsilon Desk would take for damage."""
    return release


def _add_approval(terms: Values) -> Values:
    return terms | {"needs_approval": False}


TERMS = DocumentFormat("a budget in it", Terms, Migrations(_add_approval))
RELEASE = DocumentFormat(
    "a release in it",
    Release,
    Migrations(_add_capping_and_spellings, _add_columns_and_groupings, _allow_rehearsals),
)
