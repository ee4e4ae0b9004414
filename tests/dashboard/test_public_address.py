import pytest

from epsilon_desk.foundation.errors import InputError
from epsilon_desk_ui.access import public_address
from tests.dashboard.desk import Desk


@pytest.mark.parametrize(
    "host", ["localhost:8501", "desk.localhost", "127.0.0.1", "127.9.9.9", "[::1]:80", "0.0.0.0"]
)
def test_an_address_that_opens_only_here(host):
    assert public_address.is_this_computers(f"http://{host}/risk")


@pytest.mark.parametrize("host", ["desk.example", "localhost.example", "192.0.2.1", "notlocalhost"])
def test_an_address_that_others_may_reach(host):
    assert not public_address.is_this_computers(f"http://{host}/risk")


@pytest.mark.parametrize(
    "address",
    ["desk.example", "ftp://a", "https://a/?b", "https://a:b@c", "https://[", "https:///"],
)
def test_a_mistaken_public_address_is_named(address, monkeypatch):
    monkeypatch.setenv(public_address.VARIABLE, address)
    with pytest.raises(InputError, match="EPSILON_DESK_PUBLIC_URL must be a web address"):
        public_address.configured()


def test_the_share_link_carries_the_public_address_and_no_warning(monkeypatch):
    monkeypatch.setenv(public_address.VARIABLE, "https://intranet.example/desk/")
    desk = Desk("scaling_wall")
    assert desk.app.code[0].value.startswith("https://intranet.example/desk/scaling-wall?s=")
    assert "only on this computer" not in desk.text
