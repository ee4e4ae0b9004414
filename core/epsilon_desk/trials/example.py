"""A made-up table to try a trial on: will a patient be back in hospital within a month?"""

import numpy as np
from scipy.special import expit

from epsilon_desk.tables.writing import csv_bytes
from epsilon_desk.trials.settings import Demands, Settings

TITLE = "Made-up hospital stays"
SETTINGS, DEMANDS = Settings(target="readmitted"), Demands(by="clinic")

_CLINICS = {"North": 0.5, "Harbour": 0.3, "Old Town": 0.15, "Island": 0.05}
_DIAGNOSES = 30


def contents(rows: int = 3000) -> bytes:
    random = np.random.default_rng(7)
    clinic = random.choice(list(_CLINICS), rows, p=list(_CLINICS.values()))
    age = random.normal(62, 15, rows).clip(18, 99).round()
    stays, days = random.poisson(1.2, rows), random.geometric(0.25, rows)
    pressure, is_alone = random.normal(135, 18, rows).round(), random.random(rows) < 0.3
    diagnosis = random.integers(_DIAGNOSES, size=rows)
    risk = (
        (age - 62) / 18
        + 0.8 * stays
        + 0.1 * days
        + (pressure - 135) / 40
        + 0.9 * is_alone
        + random.normal(0, 1.4, _DIAGNOSES)[diagnosis]
        + 2 * (clinic == "Island")
    )
    is_back = random.random(rows) < expit(1.2 * (risk - risk.mean() - 0.7))
    columns = {
        "patient number": np.arange(1, rows + 1),
        "clinic": clinic,
        "age": age,
        "diagnosis": np.array([f"Condition {each + 1}" for each in diagnosis]),
        "earlier stays": stays,
        "days in hospital": days,
        "blood pressure": np.ma.masked_where(random.random(rows) < 0.04, pressure),
        "lives alone": np.where(is_alone, "yes", "no"),
        "readmitted": np.where(is_back, "yes", "no"),
    }
    return csv_bytes(list(columns), zip(*(each.tolist() for each in columns.values()), strict=True))
