"""With no group censored, so that it needs no δ. It has no median."""

from types import SimpleNamespace

import pandas as pd
import snsql
from running import run
from snsql.sql import PrivateReader

FIGURES = {"count": "COUNT(pay)", "mean": "AVG(pay)"}


def release(job: SimpleNamespace) -> list[dict]:
    table = pd.read_csv(job.file, usecols=[*job.by, "pay"], dtype=dict.fromkeys(job.by, str))
    low, high = job.bounds
    columns = {each: {"type": "string"} for each in job.by}
    columns["pay"] = {"type": "int", "lower": low, "upper": high}
    metadata = {"": {"": {"staff": {"row_privacy": True, "censor_dims": False, **columns}}}}
    by, figures = ", ".join(job.by), ", ".join(FIGURES[each] for each in job.statistics)
    query = f"SELECT {by}, {figures} FROM staff GROUP BY {by}"

    def reader(epsilon: float) -> PrivateReader:
        privacy = snsql.Privacy(epsilon=epsilon, delta=0)  # It ignores an ε given by position.
        return snsql.from_df(table, privacy=privacy, metadata=metadata)

    # Its ε is for each column that it measures.
    columns_measured, _ = reader(1).get_privacy_cost(query)
    _, *rows = (used := reader(job.epsilon / columns_measured)).execute(query)
    assert used.odometer.spent[0] == job.epsilon
    return [dict(zip([*job.by, *job.statistics], row, strict=True)) for row in rows]


run(release, has_medians=False)
