"""The error estimate that PipelineDP's package holds. Its full utility analysis is not on PyPI."""

from types import SimpleNamespace

import pandas as pd
import pipeline_dp as dp
from pipeline_dp.dataset_histograms.computing_histograms import compute_dataset_histograms
from pipeline_dp.dataset_histograms.histogram_error_estimator import (
    create_estimator_for_count_and_privacy_id_count,
)
from running import run


def analyse(job: SimpleNamespace) -> list[dict]:
    table = pd.read_csv(job.file, usecols=["patient", *job.by], dtype=dict.fromkeys(job.by, str))
    rows = list(zip(*(table[each].tolist() for each in ("patient", *job.by)), strict=True))
    extractors = dp.DataExtractors(
        privacy_id_extractor=lambda row: row[0],
        partition_extractor=lambda row: row[1:],
        value_extractor=lambda _: 0,
    )
    (histograms,) = compute_dataset_histograms(rows, extractors, dp.LocalBackend())
    estimator = create_estimator_for_count_and_privacy_id_count(
        histograms, job.epsilon, None, dp.Metrics.COUNT, dp.NoiseKind.LAPLACE
    )
    return [{"rms error": estimator.estimate_rmse(1, 1)}]


run(analyse)
