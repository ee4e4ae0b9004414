"""A rehearsal on one page, for a manager. Nothing on it gives a cell's true value.

So it has no number of rows and no error in per cent or in units, from which one could follow.
"""

from collections.abc import Iterator, Sequence

from epsilon_desk.foundation.wording import counted, number
from epsilon_desk.release import wording
from epsilon_desk.release.plan import Plan
from epsilon_desk.release.rehearsal import explanation
from epsilon_desk.release.rehearsal.cell_map import CellMap
from epsilon_desk.release.rehearsal.comparison import Comparison
from epsilon_desk.release.rehearsal.errors import RUNS
from epsilon_desk.release.rehearsal.fixes import MeasuredFix
from epsilon_desk.release.rehearsal.result import Assessment
from epsilon_desk_ui.bundle import ASSETS
from epsilon_desk_ui.documents.cell_map import key_html, map_html
from epsilon_desk_ui.documents.html import rendered
from epsilon_desk_ui.documents.provenance import Provenance
from epsilon_desk_ui.framework.escaping import Markup

# What is sure to fit on the page.
_ROWS_MAPPED, _MOST_FIXES, _MOST_BOUNDS = 13, 3, 3


def summary_page(
    found: Assessment,
    comparison: Comparison | None,
    fixes: Sequence[MeasuredFix],
    protection: str,
    *,
    is_made_up: bool = False,
) -> bytes:
    """`protection` says what its ε means for a person."""
    plan, (first, *others) = found.rehearsal.plan, found.rehearsal.tables
    cell_map = CellMap(first, plan, found.good, _ROWS_MAPPED)
    # New bounds come from the file's least and greatest values.
    shown = [each for each in fixes if not each.candidate.is_about_bounds][:_MOST_FIXES]
    return rendered(
        "rehearsal.html",
        provenance=Provenance(),
        words=explanation,
        made_up=wording.MADE_UP if is_made_up else "",
        title=wording.title(plan),
        verdict=explanation.verdict(found),
        cautions=list(explanation.cautions(found, with_sizes=False)),
        settings=dict(_settings(plan, found)),
        protection=protection,
        map=map_html(cell_map, explanation.name_of(first.subject, plan), with_errors=False),
        key=key_html(),
        map_style=Markup((ASSETS / "cell_map.css").read_text("utf-8")),
        unmapped=counted(len(others), "further table") if others else "",
        why=explanation.why_not_usable(found, names_the_empty=False),
        fixes=[f"{each.candidate.label}: {explanation.effect(each, found)}." for each in shown],
        comparison=comparison,
        runs=RUNS,
    )


def _settings(plan: Plan, found: Assessment) -> Iterator[tuple[str, str]]:
    yield "ε", number(plan.epsilon) + (f", with δ = {number(plan.delta)}" if plan.delta else "")
    yield "Good enough", f"{number(found.good.usable_share)}% of the figures usable"
    if plan.person:
        yield "Cap", f"{counted(plan.cap, 'row')} for each {plan.person}"
    for each in plan.measured[:_MOST_BOUNDS]:
        if each.bounds and "bounds" not in plan.from_data:
            yield f"Bounds of {each.column}", " to ".join(map(number, each.bounds))
