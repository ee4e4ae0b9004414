"""A mean is a centred sum ÷ the count, which is more accurate than this library's own `mean`."""

from itertools import product
from types import SimpleNamespace

import opendp.prelude as dp
import polars as pl
from running import run

dp.enable_features("contrib")


def release(job: SimpleNamespace) -> list[dict]:
    (low, high), by = job.bounds, list(job.by)
    middle, half = (low + high) // 2, (high - low) // 2
    context = dp.Context.compositor(
        data=pl.scan_csv(job.file, schema_overrides=dict.fromkeys(by, pl.String)),
        privacy_unit=dp.unit_of(contributions=1),
        privacy_loss=dp.loss_of(epsilon=float(job.epsilon)),
        split_evenly_over=1,
        margins=[dp.polars.Margin(max_length=2_000_000)],
    )
    pay = pl.col("pay").fill_null(middle)
    figures = {
        "count": dp.len(signed=True),
        "mean": (pay - middle).dp.sum((-half, half)),
        "median": pay.dp.median(list(range(low, high + 1, (high - low) // 1000))),
    }
    keys = pl.DataFrame(list(product(*job.by.values())), schema=by, orient="row")
    query = context.query().group_by(by).agg(figures[each].alias(each) for each in job.statistics)
    table = query.with_keys(keys).release().collect()
    if "mean" in job.statistics:
        table = table.with_columns(mean=middle + pl.col("mean") / pl.col("count"))
    return table.to_dicts()


run(release)
