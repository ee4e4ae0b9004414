"""Where the files that are not Python modules live."""

from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
ASSETS = PACKAGE / "assets"


def bundled(name: str) -> Path:
    """A file from `pages/` or `.streamlit/`: inside the package if installed, else the checkout."""
    installed = PACKAGE / "bundled"
    return (installed if installed.is_dir() else PACKAGE.parents[1]) / name


@cache
def script(name: str) -> str:
    return (ASSETS / f"{name}.js").read_text(encoding="utf-8")


@cache
def style(*names: str) -> str:
    sheets = ((ASSETS / f"{name}.css").read_text(encoding="utf-8") for name in names)
    return f"<style>{''.join(sheets)}</style>"
