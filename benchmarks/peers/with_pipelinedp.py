"""With the groups public, and told that each person has one row."""

from itertools import product
from types import SimpleNamespace

import pandas as pd
import pipeline_dp as dp
from running import run

METRICS = {
    "count": ("count", dp.Metrics.COUNT),
    "mean": ("mean", dp.Metrics.MEAN),
    "median": ("percentile_50", dp.Metrics.PERCENTILE(50)),
}


def release(job: SimpleNamespace) -> list[dict]:
    table = pd.read_csv(job.file, usecols=[*job.by, "pay"], dtype=dict.fromkeys(job.by, str))
    rows = list(zip(*(table[each].tolist() for each in (*job.by, "pay")), strict=True))
    accountant = dp.NaiveBudgetAccountant(total_epsilon=job.epsilon, total_delta=0)
    low, high = job.bounds
    parameters = dp.AggregateParams(
        metrics=[METRICS[each][1] for each in job.statistics],
        noise_kind=dp.NoiseKind.LAPLACE,
        max_partitions_contributed=1,
        max_contributions_per_partition=1,
        contribution_bounds_already_enforced=True,
        **({} if job.statistics == ["count"] else {"min_value": low, "max_value": high}),
    )
    extractors = dp.DataExtractors(
        partition_extractor=lambda row: row[:-1], value_extractor=lambda row: row[-1]
    )
    results = dp.DPEngine(accountant, dp.LocalBackend()).aggregate(
        rows, parameters, extractors, public_partitions=list(product(*job.by.values()))
    )
    accountant.compute_budgets()
    return [
        dict(zip(job.by, key, strict=True))
        | {each: getattr(figures, METRICS[each][0]) for each in job.statistics}
        for key, figures in results
    ]


run(release)
