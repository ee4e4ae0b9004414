"""Made-up tables to try a release on. NumPy makes these rows; it never makes noise."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from epsilon_desk.foundation.lists import joined_list
from epsilon_desk.release.draft import Draft, Estimates
from epsilon_desk.release.statistics import StatisticKind
from epsilon_desk.tables.writing import csv_bytes

# Each group's size, and its typical value.
_DEPARTMENTS = {
    "Engineering": (900, 98_000),
    "Sales": (620, 71_000),
    "Support": (410, 46_000),
    "Finance": (140, 83_000),
    "Legal": (8, 121_000),
}
_CLINICS = {"North": (2600, 140), "Harbour": (1900, 210), "Old Town": (700, 95)}


@dataclass(frozen=True)
class Example:
    title: str
    contents: Callable[[], bytes]
    draft: Draft
    estimates: Estimates


def _salaries() -> bytes:
    random = np.random.default_rng(1)
    staff = [
        (name, round(typical * float(random.lognormal(0, 0.22)), -2))
        for name, (size, typical) in _DEPARTMENTS.items()
        for _ in range(size)
    ]
    rows = ((f"Made up {at}", *each) for at, each in enumerate(staff, 1))
    return csv_bytes(("employee", "department", "salary"), rows)


def _visits() -> bytes:
    random = np.random.default_rng(2)
    patients = [(name, usual) for name, (size, usual) in _CLINICS.items() for _ in range(size)]
    rows = (
        (f"Made up {at}", name, round(float(random.gamma(3, usual / 3)), 2))
        for at, (name, usual) in enumerate(patients, 1)
        for _ in range(random.geometric(0.5))
    )
    return csv_bytes(("patient", "clinic", "cost"), rows)


EXAMPLES: Mapping[str, Example] = {
    "salaries": Example(
        "Made-up salaries",
        _salaries,
        Draft(column="salary", high=200_000, by="department", groups=joined_list(_DEPARTMENTS)),
        Estimates(smallest=10, largest=1000),
    ),
    "visits": Example(
        "Made-up clinic visits",
        _visits,
        Draft(
            statistics=(StatisticKind.HISTOGRAM,),
            column="cost",
            high=600,
            bins="6",
            by="clinic",
            groups=joined_list(_CLINICS),
            person="patient",
            cap=3,
        ),
        Estimates(smallest=100, largest=2000),
    ),
}
