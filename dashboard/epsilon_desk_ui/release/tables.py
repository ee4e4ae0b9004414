"""One table of a release, with its chart."""

from collections.abc import Sequence

import streamlit as st

from epsilon_desk.foundation.findings import Status
from epsilon_desk.foundation.wording import sentence_case
from epsilon_desk.release import wording
from epsilon_desk.release.explanation import TOTAL, interval_of
from epsilon_desk.release.figures import Result
from epsilon_desk.release.pivot import Pivot
from epsilon_desk.release.plan import Plan
from epsilon_desk.release.results_chart import results_chart
from epsilon_desk_ui.framework import controls, layout, markup, state
from epsilon_desk_ui.framework.captions import caption
from epsilon_desk_ui.framework.escaping import Markup

_MOST_ROWS = 200
_MOST_CHARTED = 2
_MOST_BESIDE_A_CHART = 3


def draw(plan: Plan, results: Sequence[Result], name: str) -> None:
    pivot = Pivot.of(plan, results)
    subject = results[0].subject
    layout.section(wording.title(plan, subject), wording.about_gaps(plan) if subject.is_gap else "")
    is_wide = len(pivot.across) > _MOST_BESIDE_A_CHART
    chart, table = (st.container(), st.container()) if is_wide else st.columns(2, gap="medium")
    with chart:
        if drawn := results_chart(plan, _slice(plan, results, name)):
            about = caption(wording.title(plan, subject), basis=wording.NOT_STATUTORY)
            layout.chart(drawn.plot, about, key=name)
            st.html(markup.hint(drawn.note))
    with table:
        st.html(laid_out(pivot, " The downloads have all."))


def laid_out(pivot: Pivot, where_the_rest_is: str = "") -> Markup:
    table = _across(pivot) if pivot.across else _down(pivot)
    if len(pivot.rows) <= _MOST_ROWS:
        return table
    return table + markup.hint(f"These are the first {_MOST_ROWS} rows.{where_the_rest_is}")


def _slice(plan: Plan, results: Sequence[Result], name: str) -> Sequence[Result]:
    """A chart has room for two groupings. She picks one label of any other, but time goes last."""
    extra = len(plan.groupings) + bool(results[0].bin) - _MOST_CHARTED
    order = sorted(range(len(plan.groupings)), key=lambda at: (plan.groupings[at].is_of_dates, -at))
    for at in order[: max(extra, 0)]:
        options = {each.groups[at]: each.groups[at] or TOTAL for each in results}
        memory = state.Memory(f"{name}:{at}", "")
        chosen = memory.get() if memory.get() in options else next(iter(options))
        with st.container(width=320):
            title = markup.label(f"Chart for which {plan.groupings[at].column}")
            controls.list_chooser(memory.name, title, options, chosen, memory.set)
        results = [each for each in results if each.groups[at] == chosen]
    return results


def _down(pivot: Pivot) -> Markup:
    rows = (
        (
            *(labels or ["Everyone"]),
            pivot.written(each),
            interval_of(each).replace(" ", "\xa0"),
            markup.Badge(Status.MARGINAL, "Small")
            if each.is_small
            else "Impossible"
            if each.is_impossible
            else "",
        )
        for labels, (each,) in pivot.rows[:_MOST_ROWS]
    )
    first = pivot.rows[0].results[0]
    down = [sentence_case(each) for each in pivot.down] or ["Group"]
    figure = "Count" if first.bin else sentence_case(first.subject.name)
    header = (*down, f"{figure}, with noise", "95% interval", "Flag")
    return markup.table(header, rows, numeric=(len(down), len(down) + 1))


def _across(pivot: Pivot) -> Markup:
    def cell(each: Result) -> Markup:
        styles = {"ed-number": True, "ed-small": each.is_small, "ed-strong": "" in each.groups}
        value = "" if each.is_small and each.value is None else pivot.written(each)
        html = Markup('<td class="%s" title="95%% interval: %s">%s</td>')
        style = " ".join(filter(styles.__getitem__, styles))
        return html % (style, interval_of(each), f"{value}*" if each.is_small else value)

    def headings(texts: Sequence[str], attributes: Markup) -> Markup:
        return markup.joined(Markup("<th %s>%s</th>") % (attributes, each) for each in texts)

    head = headings([*map(sentence_case, pivot.down)], Markup()) + headings(
        pivot.across, Markup('class="ed-number"')
    )
    body = (
        Markup("<tr>%s%s</tr>")
        % (headings(labels, Markup('scope="row"')), markup.joined(map(cell, own)))
        for labels, own in pivot.rows[:_MOST_ROWS]
    )
    html = Markup(
        '<div class="ed-table ed-pivot" tabindex="0">'
        "<table><thead><tr>%s</tr></thead><tbody>%s</tbody></table></div>"
    )
    key = "* Too few rows to rely on. – Impossible, or no figure. Point at one for its interval."
    return html % (head, markup.joined(body)) + markup.hint(key)
