"""PipelineDP's utility analysis of a table of counts, with the groups public."""

from itertools import product
from types import SimpleNamespace

import analysis
import pandas as pd
import pipeline_dp as dp
from running import run


def analyse(job: SimpleNamespace) -> list[dict]:
    table = pd.read_csv(job.file, usecols=["patient", *job.by], dtype=dict.fromkeys(job.by, str))
    rows = list(zip(*(table[each].tolist() for each in ("patient", *job.by)), strict=True))
    parameters = dp.AggregateParams(
        metrics=[dp.Metrics.COUNT],
        noise_kind=dp.NoiseKind.LAPLACE,
        max_partitions_contributed=1,
        max_contributions_per_partition=1,
    )
    extractors = dp.DataExtractors(
        privacy_id_extractor=lambda row: row[0],
        partition_extractor=lambda row: row[1:],
        value_extractor=lambda _: 0,
    )
    options = analysis.UtilityAnalysisOptions(job.epsilon, 0, parameters)
    reports, _ = analysis.perform_utility_analysis(
        rows, dp.LocalBackend(), options, extractors, list(product(*job.by.values()))
    )
    return [{"rms error": each.metric_errors[0].absolute_error.rmse} for each in reports]


run(analyse)
