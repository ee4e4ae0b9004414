"""`epsilon-desk report`: the same files as the dashboard's downloads."""

import os
import re
import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from epsilon_desk.foundation import strict_json
from epsilon_desk.foundation.errors import FormatError, InputError
from epsilon_desk.foundation.wording import quoted
from epsilon_desk.scenarios import files, links
from epsilon_desk.scenarios.examples import EVERY_CHECK
from epsilon_desk.scenarios.reports import check_comparable, comparison_csv, report_csv
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk_ui.access import public_address
from epsilon_desk_ui.commands.output import tell, write
from epsilon_desk_ui.documents import renderer
from epsilon_desk_ui.documents.provenance import Provenance

_LOOKS_LIKE_A_LINK = re.compile(r"://|[?&]s=|^\d+\.[\w-]{20}")
_OF_ONE = {"docx": "An impact assessment", "interactive": "An interactive file"}


def _check(options: Namespace) -> None:
    sources, kind, output = options.sources, options.format, options.output
    if len(sources) > 1:
        check_comparable(len(sources))
    if kind in _OF_ONE and len(sources) > 1:
        raise InputError(f"{_OF_ONE[kind]} is of one scenario. To compare, use --format html.")
    if options.budget is None and options.entry is not None:
        raise InputError("--entry needs --budget.")
    if options.budget is not None and (kind not in ("html", "docx") or len(sources) > 1):
        raise InputError("--budget goes with --format html or docx, and at most one scenario.")
    if kind == "docx" and output is None and sys.stdout.isatty():
        raise InputError("A Word file cannot be shown here. Give --output a file name.")


def run(options: Namespace) -> None:
    _check(options)
    sources, kind, output = options.sources, options.format, options.output
    if kind != "csv" and len(sources) < 2:
        renderer.WORKER.start()  # It gets ready while the figures are worked out.
    scenarios = _named(sources, options.encoding)
    address = next(filter(None, map(links.address_in, sources)), None)
    if not address or public_address.is_this_computers(address):
        address = public_address.configured() or address
    provenance = Provenance(address) if address else Provenance()
    if options.budget is None:
        report = _report(scenarios, kind, provenance)
    else:
        (scenario,) = scenarios.values() if sources else [Scenario()]
        report = _from_the_record(scenario, provenance, options)
    if output is None:
        write(report)
        return
    _write(report, output, sources)
    fitting = "html" if kind == "interactive" else kind
    if (ending := output.suffix.lower()[1:]) in {"html", "docx"} - {fitting}:
        tell([f"{output} was written as {kind}. Did you mean --format {ending}?"])


def _report(scenarios: dict[str, Scenario], kind: str, provenance: Provenance) -> bytes:
    """Imports late, so that a CSV waits for no chart library."""
    first, *others = scenarios.values()
    if kind == "csv":
        return comparison_csv(scenarios) if others else report_csv(first)
    if kind == "html":
        from epsilon_desk_ui.documents.board import board_page
        from epsilon_desk_ui.documents.brief import brief

        return board_page(scenarios, provenance) if others else brief(first, provenance)
    if kind == "interactive":
        from epsilon_desk_ui.documents.interactive import interactive_file

        return interactive_file(first, provenance)
    from epsilon_desk_ui.documents.assessment.word import impact_assessment

    return impact_assessment(first, provenance)


def _from_the_record(scenario: Scenario, provenance: Provenance, options: Namespace) -> bytes:
    from epsilon_desk.storage import database, records
    from epsilon_desk.storage.ledger import Ledger
    from epsilon_desk_ui.documents.assessment.word import impact_assessment
    from epsilon_desk_ui.documents.record import record_brief

    ledger = Ledger(database.configured())
    ledger.seal()  # So that tampering is named, and not taken for damage.
    record = records.record_of(ledger, ledger.budget(options.budget), options.entry)
    document = record_brief if options.format == "html" else impact_assessment
    return document(scenario, provenance, record)


def _named(sources: Sequence[str], encoding: str | None) -> dict[str, Scenario]:
    """By name, numbered where two share one."""
    scenarios: dict[str, Scenario] = {}
    for number, source in enumerate(sources, 1):
        try:
            scenario = _open(source, encoding)
        except FormatError as error:
            which = f"Scenario {number}, {quoted(source, 40)}: " if len(sources) > 1 else ""
            raise FormatError(f"{which}{error}") from None
        name = scenario.name
        while name in scenarios:
            name += f" ({number})"
        scenarios[name] = scenario
    return scenarios or {"": EVERY_CHECK}


def _write(report: bytes, output: Path, sources: Sequence[str]) -> None:
    for source in filter(_is_file, sources):
        if _is_file(str(output)) and output.samefile(source):
            raise InputError(f"The report would overwrite the scenario file {source}.")
    write(report, output)


def _open(source: str, encoding: str | None) -> Scenario:
    if _LOOKS_LIKE_A_LINK.search(source) and not _is_file(source):
        return links.from_link(source)
    try:
        with Path(source).open("rb") as file:
            return files.from_file(file.read(strict_json.MOST_BYTES + 1), encoding)
    except OSError as error:
        raise InputError(f"Cannot read {source}: {error.strerror}.") from None


def _is_file(source: str) -> bool:
    return os.path.isfile(source)  # noqa: PTH113 - pathlib raises on a name as long as a link
