"""The one file for an auditor: a budget's record, and the means to check it without us."""

import io
import json
import zipfile
from importlib.resources import files

from epsilon_desk.ledger.export import entries_csv, requests_csv, steps_csv
from epsilon_desk.ledger.seal import CANNOT_PROVE
from epsilon_desk.release.export import release_csv
from epsilon_desk.scenarios.scenario import Scenario
from epsilon_desk.sign_off.record import Proof, Record
from epsilon_desk_ui.documents.html import rendered
from epsilon_desk_ui.documents.provenance import Provenance
from epsilon_desk_ui.documents.record import record_brief


def audit_file(record: Record, proof: Proof, provenance: Provenance) -> bytes:
    book = record.book
    links = (",".join(map(str, (e.position, *e.place, e.digest, e.hash))) for e in proof.links)
    contents: dict[str, str | bytes] = {
        "README.html": rendered(
            "audit.html",
            record=record,
            provenance=provenance,
            first=proof.links[0],
            cannot_prove=CANNOT_PROVE,
        ),
        "brief.html": record_brief(Scenario(), provenance, record),
        "seal.txt": f"{record.seal}\n",
        "terms.json": json.dumps(
            book.budget.terms.model_dump(mode="json"), ensure_ascii=False, indent=2
        ),
        "entries.csv": entries_csv(book, proof.seals),
        "requests.csv": requests_csv(book),
        "steps.csv": steps_csv(book),
        **{f"releases/entry-{n}.csv": release_csv(each) for n, each in record.releases.items()},
        "record.jsonl": "".join(f"{row}\n" for row in proof.rows),
        "chain.txt": "".join(f"{line}\n" for line in links),
        "check.py": files(__package__).joinpath("auditors_check.py").read_bytes(),
    }
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return packed.getvalue()
