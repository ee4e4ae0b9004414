"""The product, installed away from the checkout. Its dependencies are borrowed, to stay quick."""

import json
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from epsilon_desk.checks.scaling.check import SCALING
from epsilon_desk.scenarios.examples import EVERY_CHECK
from epsilon_desk.scenarios.reports import report_csv
from epsilon_desk_ui.server.launcher import settings
from tests.launching import run_page, serving

ROOT = Path(__file__).parents[2]
PRODUCT = ("core", "dashboard", "pages", ".streamlit")


def run(*command, cwd):
    done = subprocess.run(
        [str(each) for each in command], cwd=cwd, capture_output=True, check=False
    )
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


def as_wheel(folder):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def as_git_url(folder):
    """A repository of the working tree, so that uncommitted changes are tested too."""
    for name in PRODUCT:
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for arguments in (
        ("init",),
        ("add", "."),
        (*identity, "commit", "--no-gpg-sign", "-m", "Test"),
    ):
        run("git", *arguments, cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("package", [as_wheel, as_git_url])
def test_an_installed_copy_runs_with_the_same_theme_and_settings(package, tmp_path):
    home, source = tmp_path / "environment", tmp_path / "source"
    source.mkdir()
    venv.create(home)
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    site, scripts = Path(paths["purelib"]), Path(paths["scripts"])
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    offline = ("--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed")
    run(scripts / "python", "-m", "pip", "install", *offline, package(source), cwd=tmp_path)

    installed = {each.name for each in site.iterdir() if each.is_dir() and "." not in each.name}
    assert installed == {"epsilon_desk", "epsilon_desk_ui"}
    probe = (
        "import json, epsilon_desk_ui.server.launcher as launcher;"
        "print(json.dumps([launcher.__file__, launcher.settings()]))"
    )
    location, installed_settings = json.loads(run(scripts / "python", "-c", probe, cwd=tmp_path))
    assert Path(location).is_relative_to(site)
    assert installed_settings == settings()
    assert run(scripts / "epsilon-desk", "report", cwd=tmp_path) == report_csv(EVERY_CHECK)
    printed = run(scripts / "epsilon-desk", "report", "--format", "html", cwd=tmp_path)
    assert b"@page" in printed  # The templates came with it.

    with serving((scripts / "epsilon-desk", "--no-browser")) as server, server.stream() as stream:
        replies = run_page(stream, SCALING.route)
    session = next(each.new_session for each in replies if each.HasField("new_session"))
    assert session.custom_theme.light.primary_color == settings()["theme.light.primaryColor"]
    assert not session.config.gather_usage_stats
    assert SCALING.question in [each.delta.new_element.heading.body for each in replies]


def test_the_pins_satisfy_the_ranges():
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for wanted in map(Requirement, project["dependencies"]):
        versions = [
            each.version for pin in pins if pin.name == wanted.name for each in pin.specifier
        ]
        assert versions
        assert all(version in wanted.specifier for version in versions)
