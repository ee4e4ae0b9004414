"""A Plot as a Vega-Lite specification.

Building one takes longer than all the rest of a rerun, so it depends on the axes alone and is
cached. The rest of the chart is data.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

import altair as alt
import pyarrow as pa

from epsilon_desk.foundation.plot import COLUMNS, INK, Axis, Plot
from epsilon_desk_ui.framework import labels

_AXIS_STYLE: dict[str, Any] = {
    "labelOverlap": True,
    "labelSeparation": 6,
    "labelFlush": True,
    "grid": False,
    "domain": True,
    "ticks": True,
    "aria": False,
    "titlePadding": 8,
    "labelPadding": 4,
}
_PERSON = (
    "M0,-1A0.38,0.38 0 1 1 0,-0.24A0.38,0.38 0 1 1 0,-1Z"
    "M-0.7,1V0.5Q-0.7,-0.1 0,-0.1Q0.7,-0.1 0.7,0.5V1Z"
)
_TICK_LABEL = (
    "datum.value >= 1e12 || (datum.value > 0 && datum.value < 1e-4) ? format(datum.value, '~e') : "
    "datum.value >= 1e9 ? format(datum.value / 1e9, ',') + ' bn' : "
    "datum.value >= 1e6 ? format(datum.value / 1e6, ',') + ' million' : format(datum.value, ',')"
)
_DATE_LABEL = "utcFormat(datum.value, utcdate(datum.value) == 1 ? '%b %Y' : '%-d %b')"


def spec(plot: Plot) -> dict[str, Any]:
    datasets = {name: _table(columns, rows) for name, columns, rows in _tables(plot)}
    return {**_specification(*plot.axes), "datasets": datasets}


def plain_spec(plot: Plot) -> dict[str, Any]:
    """As `spec`, with its tables as plain JSON."""
    datasets = {
        name: [dict(zip(columns, row, strict=True)) for row in rows]
        for name, columns, rows in _tables(plot)
    }
    return {**_specification(*plot.axes), "datasets": datasets}


def _tables(plot: Plot) -> Iterator[tuple[str, Sequence[str], Sequence[tuple[Any, ...]]]]:
    yield from ((name, COLUMNS[name], rows) for name, rows in plot.rows.items())
    yield "labels", labels.COLUMNS, labels.rows(plot)


def _table(columns: Sequence[str], rows: Sequence[tuple[Any, ...]]) -> pa.Table:
    # Arrow is what reaches the browser; going through pandas would cost ten times as much.
    return pa.table({name: [row[index] for row in rows] for index, name in enumerate(columns)})


@lru_cache(maxsize=64)
def _specification(x_axis: Axis, y_axis: Axis) -> dict[str, Any]:
    x = alt.X(
        field="x", type="temporal" if x_axis.is_calendar else "quantitative", **_position(x_axis)
    )
    y = alt.Y(field="y", type="quantitative", **_position(y_axis))
    return {
        **_layers(),
        "encoding": {"x": x.to_dict(validate=False), "y": y.to_dict(validate=False)},
    }


@cache
def _layers() -> dict[str, Any]:
    def layer(name: str) -> alt.Chart:
        return alt.Chart(alt.NamedData(name))

    def own(*properties: str) -> dict[str, Any]:
        return {"aria": False} | {name: alt.ExprRef(f"datum.{name}") for name in properties}

    color = alt.Color("color:N", scale=None)
    chart = alt.layer(
        layer("areas")
        .mark_rect(**own("opacity"), tooltip=alt.ExprRef("datum.tip"))
        .encode(x2="x2:Q", y2="y2:Q", color=color),
        layer("lines")
        .mark_line(
            aria=False,
            strokeWidth=alt.ExprRef("datum.width"),
            strokeDash=alt.ExprRef("[4, datum.gap]"),
            strokeJoin="round",
        )
        .encode(color=color, detail="line:N", order="order:Q"),
        layer("labels")
        .mark_text(
            **own("align"),
            dx=alt.ExprRef(labels.for_the_band("dx")),
            dy=alt.ExprRef(labels.for_the_band("dy")),
            opacity=alt.ExprRef(labels.for_the_band("opacity")),
            fontWeight=alt.ExprRef("datum.weight"),
            fontSize=12.5,
            color=INK,
            limit=alt.ExprRef(f"min({labels.LONGEST}, width)"),
        )
        .encode(text="text:N"),
        layer("dots")
        .mark_point(
            **own("opacity"),
            filled=True,
            shape=alt.ExprRef(f"datum.is_person ? '{_PERSON}' : 'circle'"),
            size=alt.ExprRef("datum.is_person ? pow(min(width / 20, 24), 2) : datum.size"),
            tooltip=alt.ExprRef("datum.tip"),
        )
        .encode(color=color),
    )
    specification: dict[str, Any] = chart.to_dict(validate=False)
    specification.pop("config", None)  # Altair's default size, which would override the page's.
    return specification


def _position(axis: Axis) -> dict[str, Any]:
    if axis.is_calendar:
        dates = alt.Axis(title=None, labelExpr=_DATE_LABEL, tickCount=6, **_AXIS_STYLE)
        return {"scale": alt.Scale(type="utc", nice=False), "axis": dates}
    scale = (
        alt.Scale(type="log", nice=False) if axis.log_ticks else alt.Scale(nice=False, zero=False)
    )
    if not axis.title:
        return {"scale": scale, "axis": None}
    ticks: dict[str, Any] = {"tickCount": 6}
    if axis.log_ticks:
        decades = range(-30, 40)
        ticks = {"values": [float(f"{first}e{n}") for n in decades for first in axis.log_ticks]}
    return {
        "scale": scale,
        "axis": alt.Axis(
            title=axis.title,
            labelExpr=_TICK_LABEL,
            **_AXIS_STYLE,
            **ticks,
        ),
    }
