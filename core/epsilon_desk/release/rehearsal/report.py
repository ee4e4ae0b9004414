"""A rehearsal as the lines of a report."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from epsilon_desk.foundation.figures import Basis, Figure, Value, cost
from epsilon_desk.release import wording
from epsilon_desk.release.rehearsal import explanation
from epsilon_desk.release.rehearsal.comparison import Comparison
from epsilon_desk.release.rehearsal.errors import RUNS, Errors
from epsilon_desk.release.rehearsal.fixes import MeasuredFix
from epsilon_desk.release.rehearsal.result import Assessment
from epsilon_desk.tables.writing import figures_csv


def rehearsal_csv(
    found: Assessment,
    comparison: Comparison | None,
    fixes: Sequence[MeasuredFix],
    *,
    is_made_up: bool = False,
) -> bytes:
    plan = found.rehearsal.plan
    sections = {
        "rehearsal": _overall(found, is_made_up=is_made_up),
        **{
            explanation.name_of(each.subject, plan): _errors(each, found)
            for each in found.rehearsal.tables
        },
        "hiding": _hiding(comparison) if comparison else (),
        "fixes": (
            _measured(each.candidate.label, explanation.effect(each, found)) for each in fixes
        ),
    }
    return figures_csv((name, each) for name, figures in sections.items() for each in figures)


def _measured(item: str, value: Value, unit: str = "") -> Figure:
    return Figure(item, value, unit, Basis.MEASURED)


def _overall(found: Assessment, *, is_made_up: bool) -> Iterator[Figure]:
    rehearsal, verdict = found.rehearsal, explanation.verdict(found)
    yield Figure("status", f"{explanation.INTERNAL}. {explanation.NOT_PRIVATE}")
    if is_made_up:
        yield Figure("made up", wording.MADE_UP)
    yield Figure("table", wording.title(rehearsal.plan), basis=Basis.INPUT)
    yield Figure("epsilon", rehearsal.plan.epsilon, basis=Basis.INPUT)
    yield from found.good.figures()
    yield Figure("runs", RUNS)
    yield _measured("verdict", f"{verdict.label}. {verdict.sentence}")
    yield Figure("figures", found.figures)
    yield _measured("usable figures", found.usable)
    yield _measured("rows", rehearsal.rows)
    yield _measured("rows in the table", rehearsal.rows_in_the_table)
    yield _measured("rows counted", round(rehearsal.rows_counted, 3))
    for place, caution in enumerate(explanation.cautions(found), 1):
        yield _measured(f"warning {place}", caution)


def _errors(errors: Errors, found: Assessment) -> Iterator[Figure]:
    unit = "points" if errors.subject.unit else ""
    yield Figure("figures", int(errors.is_figure.sum()))
    yield _measured("usable figures", int(errors.are_usable(found.good).sum()))
    parts = {f"rms error from {cause}": each for cause, each in errors.rms_from.items()}
    for item, error in {"rms error": errors.rms, **parts}.items():
        yield replace(cost(item, error, unit), basis=Basis.MEASURED)


def _hiding(comparison: Comparison) -> Iterator[Figure]:
    hiding = comparison.hiding
    estimate, in_part = (
        ("estimated from a sample", "for the sample") if hiding.is_sampled else ("", "")
    )
    yield from hiding.rule.figures()
    yield _measured("hidden cells", hiding.hidden_cells)
    yield _measured("hidden totals", hiding.hidden_totals)
    yield _measured("hidden cells examined", hiding.attacked)
    yield _measured("hidden cells that can be worked out", hiding.worked_out, estimate)
    yield _measured("hidden totals that can be worked out", hiding.exposed_totals, in_part)
    yield _measured("further cells to hide", hiding.further, in_part)
    yield _measured("usable figures", comparison.usable_with_hiding(with_further=False))
    careful = comparison.usable_with_hiding(with_further=True)
    yield _measured("usable figures with the further cells hidden", careful, in_part)
    yield _measured("usable figures with noise", comparison.usable_with_noise)
    yield _measured("conclusion", comparison.conclusion)
