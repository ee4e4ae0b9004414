"""Someone's text never reorders ours, wherever it is shown."""

import io
import zipfile

import pytest

from epsilon_desk.scenarios import files
from epsilon_desk.scenarios.examples import EVERY_CHECK
from epsilon_desk_ui.framework import markup

OVERRIDE, NAME = "\N{RIGHT-TO-LEFT OVERRIDE}", "שלום"


@pytest.mark.parametrize("kind", ["csv", "html", "docx", "interactive"])
def test_in_a_document(kind, run_command, tmp_path):
    texts = dict.fromkeys(("name", "claim.vendor", "scaling.unit"), f"{OVERRIDE}{NAME}")
    covered = {"own.checks": ["scaling wall", "claim check"]}
    (tmp_path / "s.json").write_bytes(files.to_file(EVERY_CHECK.edited(texts | covered)))
    content = run_command(f"report s.json --format {kind}").out
    if kind == "docx":
        content = zipfile.ZipFile(io.BytesIO(content)).read("word/document.xml")
    assert NAME in content.decode()
    assert OVERRIDE not in content.decode()


@pytest.mark.parametrize(
    "draw", [markup.label, markup.explained, lambda text: markup.table([text], [[text]])]
)
def test_on_a_page(draw):
    drawn = draw(f"{NAME}{OVERRIDE}: 2.4")
    assert f"{NAME}\N{LEFT-TO-RIGHT MARK}: 2.4" in drawn
    assert OVERRIDE not in drawn
