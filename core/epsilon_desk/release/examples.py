"""Made-up tables to try a release on. NumPy makes these rows; it never makes noise."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np

from epsilon_desk.foundation.lists import joined_list
from epsilon_desk.release.drafts.draft import Draft
from epsilon_desk.release.drafts.grouping import GroupingDraft
from epsilon_desk.release.drafts.measure import MeasureDraft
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
# Each ward's admissions in a year, and its youngest and oldest patient.
_WARDS = {"Medical": (9000, 2, 98), "Surgical": (6000, 2, 90), "Maternity": (1800, 17, 45)}


@dataclass(frozen=True)
class Example:
    title: str
    contents: Callable[[], bytes]
    draft: Draft


def _salaries() -> bytes:
    random = np.random.default_rng(1)
    staff = [
        (name, sex, round(typical * level * float(random.lognormal(0, 0.22)), -2))
        for name, (size, typical) in _DEPARTMENTS.items()
        for sex, level in [("Women", 0.96), ("Men", 1.04)] * (size // 2)
    ]
    rows = ((f"Made up {at}", *each) for at, each in enumerate(staff, 1))
    return csv_bytes(("employee", "department", "sex", "salary"), rows)


def _admissions() -> bytes:
    random = np.random.default_rng(2)
    winter = 1 + 0.3 * np.cos(2 * np.pi * np.arange(365) / 365)
    stays = [
        (ward, int(age), date(2026, 1, 1) + timedelta(int(day)))
        for ward, (size, youngest, oldest) in _WARDS.items()
        for age, day in zip(
            random.integers(youngest, oldest, size),
            random.choice(365, size, p=winter / winter.sum()),
            strict=True,
        )
    ]
    # One patient in ten comes twice.
    rows = ((f"Made up {at - at // 11}", *each) for at, each in enumerate(stays, 1))
    return csv_bytes(("patient", "ward", "age", "admitted"), rows)


EXAMPLES: Mapping[str, Example] = {
    "salaries": Example(
        "Made-up salaries",
        _salaries,
        Draft(
            measures=(MeasureDraft(column="salary", high=200_000),),
            groupings=(GroupingDraft(column="department", groups=joined_list(_DEPARTMENTS)),),
        ),
    ),
    "admissions": Example(
        "Made-up admissions",
        _admissions,
        Draft(
            measures=(MeasureDraft(statistics=(StatisticKind.COUNT,)),),
            groupings=(
                GroupingDraft(column="ward", groups=joined_list(_WARDS)),
                GroupingDraft(column="age", kind="bands", bands="0, 18, 65"),
                GroupingDraft(column="admitted", kind="months", first="2026-01", last="2026-12"),
            ),
            with_totals=True,
            impossible="Maternity | 65 and over",
            person="patient",
            cap=2,
        ),
    ),
}
