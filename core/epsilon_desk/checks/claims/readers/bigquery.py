"""BigQuery: a view's privacy policy, and a query's options."""

import re
from collections.abc import Iterator

from epsilon_desk.checks.claims.readers import json_objects, platforms, sql
from epsilon_desk.checks.claims.readers.json_objects import Object
from epsilon_desk.checks.claims.readers.platforms import PlatformBudget
from epsilon_desk.checks.claims.readers.reader import Found, Paste, default, pieces, spelt_out
from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.wording import quoted

SOURCE = "bigquery"

_POLICY = re.compile(
    r"""["'](?:(?:aggregation_?threshold|differential_?privacy)_?policy"""
    r"""|max_?epsilon_?per_?query)["']\s*+:""",
    re.IGNORECASE,
)
_QUERY = re.compile(
    r"\bSELECT\s++WITH\s++(DIFFERENTIAL_PRIVACY|ANONYMIZATION|AGGREGATION_THRESHOLD)\b\s*+"
    r"|\bWITH\s++(DIFFERENTIAL_PRIVACY|ANONYMIZATION|AGGREGATION_THRESHOLD)\s++(?=OPTIONS\s*+\()",
    re.IGNORECASE,
)
_VIEW = re.compile(
    r"\bVIEW\s++(?:IF\s++(?:NOT\s++)?EXISTS\s++)?([\w.`-]++)\s++(?:SET\s++)?OPTIONS", re.IGNORECASE
)
_UP_TO_ITS_TABLE = re.compile(r"[^;]{0,2000}?\bFROM\s++\S++", re.IGNORECASE)
_FIGURES = {"epsilon": "claimed_epsilon", "delta": "claimed_delta"}


def read(paste: Paste) -> Iterator[Found]:
    views: list[PlatformBudget] = []
    most_for_a_query: list[Found] = []
    for policy in json_objects.objects(paste, _POLICY, "BigQuery policy"):
        if policy.get("aggregation_threshold_policy") is not None:
            yield _threshold(policy.within("aggregation_threshold_policy"))
        if "epsilon_budget" in policy or "max_epsilon_per_query" in policy:
            views.append(_view(policy, platforms.last_name(_VIEW, paste.text, policy.start)))
            most_for_a_query += policy.found("max_epsilon_per_query", "most")
    queries = list(_queries(paste)) if _QUERY.search(paste.text) else []
    if not views:
        yield from platforms.of_budgets(queries)
        return
    # The view's budget is what limits the queries.
    yield from platforms.of_budgets(views)
    for found in (each for query in queries for each in query.found):
        if found.name == "claimed_epsilon":
            _check_allowed(found, most_for_a_query)
        elif found.name in ("unlimited groups", "group size"):
            yield found


def _threshold(policy: Object) -> Found:
    words = policy.words("threshold") if "threshold" in policy else "aggregation_threshold_policy"
    return Found("group size", True, words)


def _view(policy: Object, name: str) -> PlatformBudget:
    found = [
        *policy.found("epsilon_budget", "claimed_epsilon"),
        *policy.found("delta_budget", "claimed_delta"),
        default("renews", "never", "differential_privacy_policy"),
    ]
    if isinstance(column := policy.get("privacy_unit_column"), str):
        found.append(platforms.of_unit_column(column, policy.words("privacy_unit_column")))
    return PlatformBudget(name, found, policy.rank)


def _queries(paste: Paste) -> Iterator[PlatformBudget]:
    script = sql.Sql(paste, "bigquery")
    for match in pieces(_QUERY, script.text):
        if (match[1] or match[2]).upper() == "AGGREGATION_THRESHOLD":
            yield PlatformBudget("", [Found("group size", True, match[0])])
            continue
        if script.text[match.end() :][:7].upper() != "OPTIONS":  # Then a view's policy sets them.
            yield PlatformBudget("", [])
            continue
        found = [Found("renews", "query", match[0])]
        options, end = script.expression(match.end())
        for name, option in sql.arguments(options).items():
            words = script.words(option)
            if name in _FIGURES:
                found.append(spelt_out(_FIGURES[name], sql.number_in(option), words))
            elif name == "privacy_unit_column":
                found.append(platforms.of_unit_column(option.expression.name, words))
            elif name in ("max_groups_contributed", "kappa") and sql.is_null(option):
                found.append(Found("unlimited groups", True, words))
        rest = _UP_TO_ITS_TABLE.match(script.text, end)
        yield PlatformBudget("", found, json_objects.plain(rest[0] if rest else ""))


def _check_allowed(epsilon: Found, limits: list[Found]) -> None:
    known = [each.value for each in limits if isinstance(each.value, int | float)]
    if known and isinstance(epsilon.value, int | float) and epsilon.value > max(known):
        raise InputError(
            f"The query has {quoted(epsilon.words)}, but the view allows only "
            f"{quoted(limits[0].words)}. Ask them whether the query reads that view or the table."
        )
