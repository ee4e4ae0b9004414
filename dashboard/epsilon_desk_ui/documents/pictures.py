"""The pages' own charts as still pictures, drawn with no browser and no network."""

import json
import re

from epsilon_desk.foundation.plot import INK, Plot
from epsilon_desk_ui.documents import renderer
from epsilon_desk_ui.framework import vega

# The renderer aborts the whole process on the first two, and fails on any of the rest that it
# cuts in half to shorten a label.
_NOT_DRAWABLE = re.compile("[\ufffe\uffff\U00010000-\U0010ffff]")


def svg(plot: Plot) -> str:
    return renderer.svg_of(_specification(plot))


def png(plot: Plot) -> bytes:
    return renderer.png_of(svg(plot).replace(f'"{INK}"', f'"{vega.INK_ON_PAPER}"'))


def _specification(plot: Plot) -> str:
    chart = vega.spec(plot) | vega.ON_PAPER
    return _NOT_DRAWABLE.sub("\ufffd", json.dumps(chart, ensure_ascii=False))
