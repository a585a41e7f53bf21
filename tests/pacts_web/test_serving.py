import socket

import httpx
import pytest

from pacts_web.demo.setup import running_shops
from pacts_web.serving.web import allow_hosts, url_of


@pytest.mark.parametrize(
    ("host", "listed", "allowed"),
    [("0.0.0.0", "", ["*"]), ("0.0.0.0", "ci.test", ["ci.test"]), ("127.0.0.1", "", ["ci.test", "127.0.0.1"])],
)
def test_any_host_name_is_accepted_only_on_a_network_and_with_none_listed(settings, monkeypatch, host, listed, allowed):
    settings.ALLOWED_HOSTS = ["ci.test"]
    monkeypatch.setenv("PACTS_ALLOWED_HOSTS", listed)
    with socket.socket() as bound:
        bound.bind((host, 0))
        allow_hosts(bound, host)
        assert url_of(bound, host) == f"http://127.0.0.1:{bound.getsockname()[1]}"
    assert allowed == settings.ALLOWED_HOSTS


def test_a_shop_whose_port_is_taken_takes_another():
    with socket.create_server(("127.0.0.1", 0)) as taken, running_shops(taken.getsockname()[1]) as shops:
        assert shops["Original shop"] != f"http://127.0.0.1:{taken.getsockname()[1]}"
        assert [httpx.get(url, follow_redirects=True).status_code for url in shops.values()] == [200] * 3
