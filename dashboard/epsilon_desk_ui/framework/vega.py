"""A Plot as a Vega-Lite specification, and the drawing that fills it.

A specification is slow to build and to compile, so it holds nothing that a slider can move.
"""

from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

import altair as alt

from epsilon_desk.foundation.direction import contained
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
_TITLES = ("x_title", "y_title")
INK_ON_PAPER = "#1c2630"
ON_PAPER: dict[str, Any] = {
    "width": 680,
    "background": "white",
    "config": {
        "font": "Liberation Sans, Arial, Helvetica, sans-serif",
        "view": {"stroke": None},
        "axis": {
            "labelFontSize": 12,
            "titleFontSize": 12.5,
            "titleFontWeight": "normal",
            "labelColor": "#56626e",
            "titleColor": INK_ON_PAPER,
        },
    },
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


# The rows of each table, in the order of its columns, and the title of each axis.
Drawing = dict[str, Any]
TABLES = {**COLUMNS, "labels": labels.COLUMNS}


def drawing(plot: Plot) -> Drawing:
    titles = {name: contained(axis.title) for name, axis in zip(_TITLES, plot.axes, strict=True)}
    return {"tables": {**plot.rows, "labels": labels.rows(plot)}, "titles": titles}


def empty_spec(plot: Plot) -> dict[str, Any]:
    x, y = (
        replace(axis, title=name if axis.title else "")
        for axis, name in zip(plot.axes, _TITLES, strict=True)
    )
    return {**_specification(x, y), "height": plot.height}


def spec(plot: Plot) -> dict[str, Any]:
    """With its drawing in it."""
    drawn = drawing(plot)
    datasets = {
        name: [dict(zip(TABLES[name], row, strict=True)) for row in rows]
        for name, rows in drawn["tables"].items()
    }
    titles = [{"name": name, "value": title} for name, title in drawn["titles"].items()]
    return {**empty_spec(plot), "datasets": datasets, "params": titles}


def for_the_browser(plot: Plot) -> dict[str, Any]:
    """What `assets/chart.js` draws."""
    return {
        "spec": empty_spec(plot),
        "columns": TABLES,
        "drawing": drawing(plot),
        "description": plot.description,
        "paper": ON_PAPER,
    }


@lru_cache(maxsize=64)
def _specification(x_axis: Axis, y_axis: Axis) -> dict[str, Any]:
    return {
        **_layers(),
        "encoding": {"x": _position("x", x_axis), "y": _position("y", y_axis)},
        "autosize": {"type": "fit", "contains": "padding"},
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


def _position(field: str, axis: Axis) -> dict[str, Any]:
    if axis.is_calendar:
        dates = {"title": None, "labelExpr": _DATE_LABEL, "tickCount": 6, **_AXIS_STYLE}
        if axis.days:
            label = f"utcFormat(datum.value, '{axis.day_format}')"
            dates |= {"values": [f"{day}T00:00Z" for day in axis.days], "labelExpr": label}
            del dates["tickCount"]
        scale = {"type": "utc", "nice": False}
        return {"field": field, "type": "temporal", "scale": scale, "axis": dates}
    scale = {"nice": False, **({"type": "log"} if axis.log_ticks else {"zero": False})}
    ticks: dict[str, Any] = {"tickCount": 6}
    if axis.log_ticks:
        decades = range(-30, 40)
        ticks = {"values": [float(f"{first}e{n}") for n in decades for first in axis.log_ticks]}
    # Not alt.Axis, whose schema does not know that a title can be a parameter.
    drawn = {"title": {"expr": axis.title}, "labelExpr": _TICK_LABEL, **_AXIS_STYLE, **ticks}
    shown = drawn if axis.title else None
    return {"field": field, "type": "quantitative", "scale": scale, "axis": shown}
