"""The pages' own charts as still pictures, drawn with no browser and no network."""

from typing import Any

from epsilon_desk_ui.charts.plot import INK, Plot
from epsilon_desk_ui.documents.imprint import xml_safe

WIDTH = 680
_INK, _FAINT = "#1c2630", "#56626e"
_ON_PAPER = {
    "font": "Liberation Sans, Arial, Helvetica, sans-serif",
    "view": {"stroke": None},
    "axis": {
        "labelFontSize": 12,
        "titleFontSize": 12.5,
        "titleFontWeight": "normal",
        "labelColor": _FAINT,
        "titleColor": _INK,
    },
}


def svg(plot: Plot) -> str:
    import vl_convert  # Large, and most visits make no document.

    return vl_convert.vegalite_to_svg(_specification(plot), allowed_base_urls=[])


def png(plot: Plot) -> bytes:
    import vl_convert

    return vl_convert.svg_to_png(svg(plot).replace(f'"{INK}"', f'"{_INK}"'), scale=2)


def _specification(plot: Plot) -> dict[str, Any]:
    specification = plot.spec()
    datasets = {
        name: [{key: _cell(value) for key, value in row.items()} for row in table.to_pylist()]
        for name, table in specification["datasets"].items()
    }
    size = {
        "width": WIDTH,
        "height": plot.height,
        "autosize": {"type": "fit", "contains": "padding"},
    }
    return specification | size | {"datasets": datasets, "config": _ON_PAPER, "background": "white"}


def _cell(value: object) -> object:
    return xml_safe(value) if isinstance(value, str) else value
