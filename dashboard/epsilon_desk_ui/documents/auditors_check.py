"""Checks an unpacked audit file, as its README.html describes. It needs only Python 3.8 or later.

python check.py [SEAL]
"""

from __future__ import annotations

import csv
import json
import re
import sys
import unicodedata
from decimal import Decimal, getcontext
from hashlib import sha256
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
STATUS_AFTER = {"void": "voided", "spent": "carried out"}
getcontext().prec = 100


def require(condition: object, fault: str) -> None:
    if not condition:
        print(f"FAILED: {fault}")
        sys.exit(4)


def lines_of(name: str) -> list[str]:
    require((HERE / name).exists(), f"{name} is missing.")
    with (HERE / name).open(encoding="utf-8-sig", newline="") as file:
        return list(file)


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def checked_chain(seals: list[str]) -> list[list[str]]:
    """Each link is its position, table, owner, number, digest and hash."""
    links, previous = [line.strip().split(",") for line in lines_of("chain.txt")], "0" * 64
    for position, link in enumerate(links, 1):
        previous = digest(",".join([previous, *link[:5]]))
        require(link[0] == str(position) and link[5] == previous, f"link {position} is broken.")
    for seal in seals:
        length, *groups = re.findall("[0-9a-z]+", seal.lower())
        hashes = [link[5][:32] for link in links if link[0] == length]
        require(hashes == ["".join(groups)], f"the chain does not give the seal {seal}.")
    return links


def owners_of(budget: Any) -> tuple[str, str]:  # noqa: ANN401 - it is JSON
    """Its own id, and that of its people, which comes from their name."""
    people = unicodedata.normalize("NFKC", json.loads(budget["terms"])["population"])
    return budget["id"], digest(" ".join(people.casefold().split()))[:32]


def checked_rows(links: list[list[str]]) -> dict[str, list[Any]]:
    """By table. The file must hold every row that the chain has for this budget and its people."""
    texts = [line.rstrip("\r\n") for line in lines_of("record.jsonl")]
    rows = [json.loads(text) for text in texts]
    budget = next((row for row in rows if "terms" in row), None)
    require(budget, "the budget's row is missing.")
    owners = owners_of(budget)
    own, given = [link for link in links if link[2] in owners], set(map(digest, texts))
    for _, table, _, number, wanted, _ in own:
        require(wanted in given, f"row {number} of {table} is missing or has been edited.")
    require([link[4] for link in own] == list(map(digest, texts)), "a row is not in the chain.")
    tables: dict[str, list[Any]] = {}
    for index, link in enumerate(own):
        tables.setdefault(link[1], []).append(rows[index])
    return tables


def plain(cell: object) -> object:
    """The same for a stored value and for its cell, which may have an apostrophe as a guard."""
    text = "" if cell is None else str(cell).replace("'", "")
    return Decimal(text) if re.fullmatch(r"-?\d+(\.\d+)?(e[+-]\d{1,3})?", text) else text


def compare(name: str, stored: list[Any], columns: str) -> None:
    cells = list(csv.DictReader(lines_of(name)))
    for column in columns.split():
        shown, sealed = ([plain(row.get(column)) for row in rows] for rows in (cells, stored))
        require(shown == sealed, f"the column {column} of {name} differs from the sealed record.")


def entry_rows(entries: list[Any]) -> list[Any]:
    closers = {each["closes"]: each["kind"] for each in entries if "closes" in each}
    return [
        {
            **each,
            "date": each["day"],
            "group": each["group_name"],
            "status": STATUS_AFTER.get(closers.get(each["number"], ""), each["kind"]),
            "counted": "no" if each["kind"] == "void" or each["number"] in closers else "yes",
        }
        for each in entries
    ]


def request_rows(events: list[Any], entries: list[Any]) -> list[Any]:
    decisions = {e["request"]: e for e in events if e["kind"] in ("approved", "rejected")}
    voids = {each["closes"]: each["purpose"] for each in entries if each["kind"] == "void"}
    rows = []
    for asked in (each for each in events if each["kind"] == "requested"):
        decision = decisions.get(asked["request"], {"kind": "waiting"})
        reserved = entries[decision["entry"] - 1]["status"] if "entry" in decision else ""
        status = {"voided": "withdrawn", "carried out": reserved}.get(reserved, decision["kind"])
        names = {"requested_by": asked["recorded_by"], "decided_by": decision.get("recorded_by")}
        reason = voids.get(decision.get("entry"), decision.get("reason"))
        rows.append({**asked, **names, "status": status, "reason": reason})
    return rows


def figure_rows(document: Any) -> list[Any]:  # noqa: ANN401 - it is JSON
    """The first releases stored one `group`, and later ones store `groups`."""
    rows = []
    for each in document["results"]:
        labels = each.get("groups") or [each.get("group", "")]
        group = " | ".join(labels) if any(labels) else "all"
        statistic = each["statistic"] + (" gap" if each.get("is_gap") else "")
        rows.append({**document["plan"], **each, "group": group, "statistic": statistic})
    return rows


def compare_files(tables: dict[str, list[Any]]) -> None:
    shown = json.loads("".join(lines_of("terms.json")))
    sealed = json.loads(tables["desk_budgets"][0]["terms"])
    is_same = all(shown.get(name) == each for name, each in sealed.items() if name != "version")
    require(is_same, "terms.json differs from the sealed record.")
    entries, events = entry_rows(tables.get("desk_entries", [])), tables.get("desk_events", [])
    steps, facts = [{**each, "what": each["kind"]} for each in events], "purpose team epsilon delta"
    compare("entries.csv", entries, f"{facts} date group status counted recorded_by recorded_at")
    compare("steps.csv", steps, f"{facts} what request entry reason recorded_by recorded_at")
    compare(
        "requests.csv",
        request_rows(events, entries),
        f"{facts} status reason requested_by decided_by",
    )
    for release in tables.get("desk_releases", []):
        name, figures = (
            f"releases/entry-{release['number']}.csv",
            figure_rows(json.loads(release["document"])),
        )
        compare(name, figures, "group statistic value low high noise epsilon delta")


def spent(entries: list[Any], column: str) -> Decimal:
    """What falls on everyone, and on the costliest group."""
    closed, sums = {entry.get("closes") for entry in entries}, {"": Decimal()}
    for entry in entries:
        if entry["kind"] == "spent" and entry["number"] not in closed:
            group = entry["group_name"]
            sums[group] = sums.get(group, Decimal()) + Decimal(entry[column])
    return sums.pop("") + max(sums.values(), default=Decimal())


def main() -> None:
    seal = "".join(lines_of("seal.txt")).strip()
    links = checked_chain([seal, *sys.argv[1:]])
    require(seal.startswith(f"{len(links)}-"), "the chain goes on past its seal.")
    tables = checked_rows(links)
    compare_files(tables)
    budget, entries = tables["desk_budgets"][0], tables.get("desk_entries", [])
    for each in dict.fromkeys([seal, *sys.argv[1:]]):
        print(f"The record agrees with the seal {each}.")
    for title, name in (
        ("Renyi loss" if "renyi_order" in budget else "Epsilon", "loss"),
        ("Delta", "delta"),
    ):
        print(
            f"{title} spent: {spent(entries, f'charged_{name}'):f} of {budget[f'allowed_{name}']}"
        )


if __name__ == "__main__":
    main()
