"""The pages' own charts as still pictures, drawn with no browser and no network."""

import json
import re

from epsilon_desk.foundation.plot import INK, Plot
from epsilon_desk_ui.framework import vega

# The renderer aborts the whole process on the first two, and fails on any of the rest that it
# cuts in half to shorten a label.
_NOT_DRAWABLE = re.compile("[\ufffe\uffff\U00010000-\U0010ffff]")


def svg(plot: Plot) -> str:
    import vl_convert  # Large, and most visits make no document.

    return vl_convert.vegalite_to_svg(_specification(plot), allowed_base_urls=[])


def png(plot: Plot) -> bytes:
    import vl_convert

    return vl_convert.svg_to_png(svg(plot).replace(f'"{INK}"', f'"{vega.INK_ON_PAPER}"'), scale=2)


def _specification(plot: Plot) -> str:
    chart = vega.spec(plot) | vega.ON_PAPER
    return _NOT_DRAWABLE.sub("\ufffd", json.dumps(chart, ensure_ascii=False))
