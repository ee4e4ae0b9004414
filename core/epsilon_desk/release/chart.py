"""A release's expected error."""

import numpy as np

from epsilon_desk.foundation.plot import AMBER, BLUE, Axis, Plot
from epsilon_desk.foundation.wording import up
from epsilon_desk.release.preview import Preview, unit_of


def preview_plot(preview: Preview) -> Plot:
    """An additive figure has one error at every size, so it is drawn as a share of the figure."""
    sizes, flagged = preview.sizes, preview.smallest_unflagged
    left, right = max(1, min(sizes[0], flagged) / 4), max(sizes[-1], flagged) * 4
    is_share = preview.leading.is_additive

    def height(rows: float) -> float:
        return 100 * preview.relative_error(rows) if is_share else preview.error(rows)

    bottom, top = height(right) / 2, height(left) * 3
    rows = "Rows" if preview.plan.person else "People"
    what = "bin" if preview.leading.has_bins else "group"
    of_the_range = ", in % of the range" if "%" in unit_of(preview.leading) and not is_share else ""
    plot = Plot(
        Axis(f"{rows} in a {what}", (1, 3)),
        (left, right),
        Axis(preview.leading.error_title + of_the_range, (1,)),
        (bottom, top),
        "The expected error falls as a group grows. Dots mark two sizes.",
        height=250,
    )
    plot.area((left, flagged), (bottom, top), AMBER)
    plot.label((left, bottom), "Flagged as small", dy=-12)
    plot.line([(size, height(size)) for size in np.geomspace(left, right, 60)], BLUE, width=2.5)
    unit = "%" if is_share else ""
    for size in sizes:
        text = f"{preview.rows_text(size)}: ± {up(height(size), digits=3)}{unit}"
        align = plot.inward(size)
        plot.dot((size, height(size)), BLUE, text, size=90)
        plot.label(
            (size, height(size)), text, align, dy=-12 if align == "left" else 12, strong=True
        )
    return plot
