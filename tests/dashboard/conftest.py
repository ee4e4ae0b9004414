import pytest
from streamlit.components.v2 import manifest_scanner


@pytest.fixture(autouse=True)
def no_component_scan(monkeypatch):
    """We use no custom component, and each AppTest would search every package for one."""
    monkeypatch.setattr(manifest_scanner, "scan_component_manifests", list)
