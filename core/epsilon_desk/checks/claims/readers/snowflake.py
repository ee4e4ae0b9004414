"""Snowflake: a privacy policy, and the statement that adds it to a table."""

import re
from collections.abc import Iterator

from sqlglot import exp

from epsilon_desk.checks.claims.readers import platforms, sql
from epsilon_desk.checks.claims.readers.platforms import PlatformBudget
from epsilon_desk.checks.claims.readers.reader import Found, Paste, default, pieces, spelt_out
from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.wording import quoted

SOURCE = "snowflake"

# For a setting that is left out, as the manual's CREATE PRIVACY POLICY gives them.
_DEFAULT_LIMIT, _DEFAULT_WINDOW = 233, "weekly"
_WINDOWS = ("daily", "weekly", "monthly", "yearly", "never")
_BODY = re.compile(
    r"(?:RETURNS\s++PRIVACY_BUDGET|SET\s++BODY)\s*+(?:-\s*+>?|à)\s*+"
    # Or the body alone, as DESCRIBE PRIVACY POLICY prints it.
    r"|\b(?=CASE\s++(?:WHEN|CURRENT_|INVOKER_)|IFF\s*+\(|PRIVACY_BUDGET\s*+\(\s*+[A-Z'])",
    re.IGNORECASE,
)
_POLICY_CALL = re.compile(r"(?:PRIVACY_BUDGET|NO_PRIVACY_POLICY)\s*+\(", re.IGNORECASE)
_ADDED = re.compile(
    r"""\b(?:ADD|WITH)\s++PRIVACY\s++POLICY\s++[\w."$]++(?:\s++(ENTITY\s++KEY\s*+\(([^()]{1,200})\)))?""",
    re.IGNORECASE,
)
_POLICY = re.compile(
    r"""PRIVACY\s++POLICY\s++(?:IF\s++(?:NOT\s++)?EXISTS\s++)?([\w."$]++)""", re.IGNORECASE
)
_WAY_ROUND = re.compile(r"(DROP\s++PRIVACY\s++POLICY)|RESET_PRIVACY_BUDGET", re.IGNORECASE)
_GROUP_SIZE = re.compile(r"MIN_GROUP_SIZE\s*+=>\s*+\d++", re.IGNORECASE)


def read(paste: Paste) -> Iterator[Found]:
    if not _POLICY_CALL.search(paste.text):
        if size := _GROUP_SIZE.search(paste.text):
            yield Found("group size", True, size[0])
        return
    script = sql.Sql(paste, "snowflake")
    calls = list(_calls(script))
    if not calls:
        return
    yield Found("kind", "budget", "")
    yield from (
        _exemption(script, call) for _, call in calls if call.name.upper() == "NO_PRIVACY_POLICY"
    )
    budgeted = (each for each in calls if each[1].name.upper() == "PRIVACY_BUDGET")
    yield from platforms.of_budgets(_budget(script, *each) for each in budgeted)
    yield from platforms.least_unit(_units(script.text))
    for way in pieces(_WAY_ROUND, script.text):
        # Unless another policy is added afterwards, as when one is replaced.
        if not (way[1] and _ADDED.search(script.text, way.end())):
            yield Found("not counted", True, way[0])


def _calls(script: sql.Sql) -> Iterator[tuple[str, exp.Anonymous]]:
    """Each with the name of its policy, to which a budget belongs."""
    end = 0
    for match in pieces(_BODY, script.text):
        # A CASE in some other statement is none of ours, and need not parse.
        is_ours = match[0] or _POLICY_CALL.search(script.text[match.end() :].partition(";")[0])
        if match.end() >= end and is_ours:
            body, end = script.expression(match.end())
            policy = platforms.last_name(_POLICY, script.text, match.start())
            yield from ((policy, each) for each in body.find_all(exp.Anonymous, bfs=False))


def _exemption(script: sql.Sql, call: exp.Expr) -> Found:
    branch = call.parent
    if not isinstance(branch, exp.If) or call.arg_key != "true":
        return Found("open to all", True, f"{'ELSE ' if branch else ''}NO_PRIVACY_POLICY()")
    condition = branch.this
    is_for_the_rest = condition.find(exp.Not, exp.NEQ) or condition == exp.true()
    words = f"WHEN {script.words(condition)} THEN NO_PRIVACY_POLICY()"
    return Found("open to all" if is_for_the_rest else "exempt role", True, words)


def _budget(script: sql.Sql, policy: str, call: exp.Expr) -> PlatformBudget:
    given, name, found = sql.arguments(call), "", []
    if named := given.get("budget_name"):
        is_fixed = isinstance(named.expression, exp.Literal)
        name = named.expression.name if is_fixed else script.words(named.expression)
        found += [] if is_fixed else [Found("budget for each", True, script.words(named))]
    if limit := given.get("budget_limit"):
        found.append(spelt_out("claimed_epsilon", sql.number_in(limit), script.words(limit)))
    else:
        found.append(
            default("claimed_epsilon", _DEFAULT_LIMIT, "PRIVACY_BUDGET, with no BUDGET_LIMIT")
        )
    if window := given.get("budget_window"):
        if (renews := window.expression.name.strip().lower()) not in _WINDOWS:
            raise InputError(
                f"Snowflake has no {quoted(script.words(window))}. "
                "Ask them for the policy that is in force."
            )
        found.append(Found("renews", renews, script.words(window)))
    else:
        found.append(default("renews", _DEFAULT_WINDOW, "PRIVACY_BUDGET, with no BUDGET_WINDOW"))
    return PlatformBudget(f"{name} in {policy}" if policy else name, found)


def _units(text: str) -> Iterator[Found]:
    for added in pieces(_ADDED, text):
        if added[1]:
            # With several columns, a person has as many keys as there are combinations.
            yield platforms.of_unit_column("" if "," in added[2] else added[2].strip(), added[1])
        else:
            yield default("unit", "record", f"{added[0]}, with no ENTITY KEY")
