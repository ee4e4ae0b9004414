"""A scenario's findings as report lines, alone or beside other scenarios'."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from epsilon_desk import __version__
from epsilon_desk.checks.check import Check
from epsilon_desk.checks.registry import CHECKS
from epsilon_desk.foundation.errors import InputError
from epsilon_desk.foundation.figures import Basis, Figure, Value
from epsilon_desk.foundation.findings import Findings
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk.tables.writing import csv_bytes, figures_csv

MOST_COMPARED = 4


@dataclass(frozen=True)
class ComparedLine:
    """One item across scenarios. A scenario without the item, or in another unit, has None."""

    section: str
    item: str
    unit: str
    basis: Basis
    values: tuple[Value, ...]

    @property
    def differs(self) -> bool:
        return len(set(self.values)) > 1


def report_lines(
    scenario: Scenario, checks: Sequence[Check[Any]] = ()
) -> Iterator[tuple[str, Figure]]:
    """Each figure with its section, for `checks` or else her own. The scenario's comes first.

    With no check of her own, it is the report of the worked examples.
    """
    is_whole = scenario.own.reports_everything or not scenario.checks
    version = Figure("Epsilon Desk version", f"v{__version__}")
    sections = {"scenario": [*scenario.figures(), *scenario.guarantee.figures(), version]}
    for check in checks or (CHECKS if is_whole else scenario.checks):
        outcome = check.run(scenario, beside=() if is_whole else scenario.checks)
        sections[check.section] = list(_figures(outcome.findings))
    for section, figures in sections.items():
        for figure in figures:
            yield section, _not_as_hers(figure) if figure.is_example and not is_whole else figure


def report_csv(scenario: Scenario, checks: Sequence[Check[Any]] = ()) -> bytes:
    return figures_csv(report_lines(scenario, checks))


def check_comparable(count: int) -> None:
    if not 2 <= count <= MOST_COMPARED:
        raise InputError(f"A comparison takes from 2 to {MOST_COMPARED} scenarios, not {count}.")


def compare(scenarios: Sequence[Scenario]) -> list[ComparedLine]:
    check_comparable(len(scenarios))
    reports = [
        {(section, f.item, f.unit, f.basis): f.value for section, f in report_lines(scenario)}
        for scenario in scenarios
    ]
    keys = list(dict.fromkeys(key for report in reports for key in report))
    sections = list(dict.fromkeys(key[0] for key in keys))
    items = {item: rank for rank, item in enumerate(dict.fromkeys(key[:2] for key in keys))}
    keys.sort(key=lambda key: (sections.index(key[0]), items[key[:2]]))
    return [ComparedLine(*key, tuple(report.get(key) for report in reports)) for key in keys]


def comparison_csv(scenarios: Mapping[str, Scenario]) -> bytes:
    """One column for each scenario, headed by its key."""
    return csv_bytes(
        ("section", "item", "unit", "basis", "differs", *scenarios),
        (
            (line.section, line.item, line.unit, line.basis, _yes_no(line.differs), *line.values)
            for line in compare(list(scenarios.values()))
        ),
    )


def _not_as_hers(example: Figure) -> Figure:
    if example.basis is Basis.COMPUTED:
        return replace(example, value=None)
    return replace(example, basis=Basis.ASSUMED)


def _yes_no(value: bool) -> str:
    return "yes" if value else "no"


def _figures(findings: Findings) -> Iterator[Figure]:
    yield Figure("verdict", findings.verdict.status)
    yield Figure("answer", f"{findings.verdict.label}. {findings.verdict.sentence}")
    for rank, caution in enumerate(findings.cautions, 1):
        yield Figure(f"caution {rank}", caution)
    yield from findings.figures
    for rank, assumption in enumerate(findings.assumptions, 1):
        yield Figure(f"assumption {rank}", assumption, basis=Basis.ASSUMED)
    for rank, source in enumerate(findings.sources, 1):
        yield Figure(
            f"source {rank}", f"{source.citation} {source.url}".strip(), "", Basis.PUBLISHED
        )
