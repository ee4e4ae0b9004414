"""Each view's main chart, for whatever shows it away from its own page."""

from collections.abc import Callable
from typing import Any

from epsilon_desk.scenarios import views
from epsilon_desk_ui.charts.claims import claim_plot
from epsilon_desk_ui.charts.defenses import defenses_plot
from epsilon_desk_ui.charts.frontier import frontier_plot
from epsilon_desk_ui.charts.plot import Plot
from epsilon_desk_ui.charts.risk import icon_array
from epsilon_desk_ui.charts.scaling import scaling_plot
from epsilon_desk_ui.charts.techniques import noise_by_people_plot
from epsilon_desk_ui.charts.timeline import timeline_plot
from epsilon_desk_ui.charts.training import training_plot

_PLOTS: dict[views.View[Any], Callable[[Any], Plot | None]] = {
    views.SCALING: scaling_plot,
    views.FRONTIER: frontier_plot,
    views.DEFENSES: defenses_plot,
    views.TIMELINE: timeline_plot,
    views.TRAINING: training_plot,
    views.RISK: icon_array,
    views.CLAIM: claim_plot,
    views.TECHNIQUES: noise_by_people_plot,
}


def plot_of(view: views.View[views.Result], result: views.Result) -> Plot | None:
    return _PLOTS[view](result)
