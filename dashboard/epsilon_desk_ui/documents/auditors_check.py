"""Checks an unpacked audit file, as its README.html describes. It needs only Python 3.8 or later.

python check.py [SEAL]
"""

from __future__ import annotations

import csv
import json
import re
import sys
from decimal import Decimal, getcontext
from hashlib import sha256
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
getcontext().prec = 100


def require(condition: object, fault: str) -> None:
    if not condition:
        print(f"FAILED: {fault}")
        sys.exit(4)


def lines_of(name: str) -> list[str]:
    require((HERE / name).exists(), f"{name} is missing.")
    return (HERE / name).read_text("utf-8-sig").splitlines(keepends=True)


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


def checked_rows(links: list[list[str]]) -> dict[str, list[Any]]:
    """By table. The file must hold every row that the chain has for this budget and its people."""
    texts = [line.rstrip("\r\n") for line in lines_of("record.jsonl")]
    rows = [json.loads(text) for text in texts]
    owners = {row.get("budget_id") or row.get("population_id") or row["id"] for row in rows}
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
    return Decimal(text) if re.fullmatch(r"-?\d+(\.\d+)?(e[+-]\d+)?", text) else text


def compare(name: str, stored: list[Any], columns: str) -> None:
    cells = list(csv.DictReader(lines_of(name)))
    for column in columns.split():
        shown, sealed = ([plain(row.get(column)) for row in rows] for rows in (cells, stored))
        require(shown == sealed, f"the column {column} of {name} differs from the sealed record.")


def compare_files(tables: dict[str, list[Any]]) -> None:
    shown, sealed = (
        json.loads("".join(lines_of("terms.json"))),
        json.loads(tables["desk_budgets"][0]["terms"]),
    )
    require(
        all(shown.get(k) == v for k, v in sealed.items() if k != "version"), "terms.json differs."
    )
    entries, events, facts = (
        tables.get("desk_entries", []),
        tables.get("desk_events", []),
        "purpose epsilon delta",
    )
    compare("entries.csv", [{**e, "date": e["day"]} for e in entries], f"{facts} date recorded_by")
    compare(
        "steps.csv",
        [{**e, "what": e["kind"]} for e in events],
        f"{facts} what request reason recorded_by",
    )
    deciders = {
        e["request"]: e["recorded_by"] for e in events if e["kind"] in ("approved", "rejected")
    }
    requests = [
        {**e, "requested_by": e["recorded_by"], "decided_by": deciders.get(e["request"])}
        for e in events
        if e["kind"] == "requested"
    ]
    compare("requests.csv", requests, f"{facts} requested_by decided_by")
    for release in tables.get("desk_releases", []):
        figures = json.loads(release["document"])["results"]
        compare(f"releases/entry-{release['number']}.csv", figures, "value low high")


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
    print(f"The record agrees with the seal {seal}.")
    for title, name in (
        ("Renyi loss" if "renyi_order" in budget else "Epsilon", "loss"),
        ("Delta", "delta"),
    ):
        print(
            f"{title} spent: {spent(entries, f'charged_{name}'):f} of {budget[f'allowed_{name}']}"
        )


if __name__ == "__main__":
    main()
