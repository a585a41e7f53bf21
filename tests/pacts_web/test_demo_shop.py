import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from pacts_web.demo.shop import COOKIE, VERSIONS, start_shop

ACCOUNT = {"username": "shopper", "password": "tea-for-two-2048"}
DETAILS = {"name": "<b>Front desk</b>", "address": "1 Example Street", "delivery": "express"}


@pytest.fixture
def visit():
    with ExitStack() as stack:

        def visit(version="original"):
            server = stack.enter_context(start_shop(version, "127.0.0.1", 0))
            stack.callback(server.shutdown)
            url = f"http://127.0.0.1:{server.server_port}"
            return stack.enter_context(httpx.Client(base_url=url, follow_redirects=True, trust_env=False))

        yield visit


def fill_cart(browser):
    browser.post("/login", data=ACCOUNT)
    for product in ("earl-grey", "teapot", "earl-grey"):
        browser.post("/cart/add", data={"product": product})


@pytest.mark.parametrize("version", VERSIONS)
def test_an_order_is_confirmed_and_empties_the_cart(visit, version):
    browser = visit(version)
    fill_cart(browser)
    assert "Place order" in browser.get("/checkout").text
    confirmation = browser.post("/checkout", data=DETAILS)
    assert confirmation.url.path == "/orders/1001"
    assert "&lt;b&gt;Front desk" in confirmation.text
    assert "Your cart is empty" in browser.get("/cart").text


@pytest.mark.parametrize(("version", "total"), [("original", "$51.00"), ("redesigned", "$51.00"), ("buggy", "$17.00")])
def test_only_the_buggy_total_is_wrong(visit, version, total):
    browser = visit(version)
    fill_cart(browser)
    assert re.findall(r'id="\w+-total"[^>]*>([^<]+)', browser.get("/cart").text) == [total]


@pytest.mark.parametrize(
    ("version", "names"),
    [("original", ["Spring Sencha", "Ceremonial Matcha"]), ("redesigned", ["Ceremonial Matcha", "Spring Sencha"])],
)
def test_search_finds_the_same_products_in_another_order(visit, version, names):
    assert re.findall("<h2>(.+?)</h2>", visit(version).get("/", params={"q": "GREEN tea"}).text) == names


def test_checkout_needs_the_right_password(visit):
    browser = visit()
    assert browser.post("/login", data=ACCOUNT | {"password": "wrong"}).status_code == 403
    assert browser.get("/checkout").url.path == "/login"
    fill_cart(browser)
    browser.get("/logout")
    assert browser.get("/checkout").url.path == "/login"


def test_state_lives_in_the_cookie_alone(visit):
    browser = visit()
    fill_cart(browser)
    among_others = f'odd={{"a b}}; {COOKIE}={browser.cookies[COOKIE]}'
    browser.cookies.clear()
    assert "Cart (0)" in browser.get("/").text
    assert "Cart (0)" in browser.get("/", headers={"Cookie": f"{COOKIE}=damaged"}).text
    assert "Cart (3)" in browser.get("/", headers={"Cookie": among_others}).text


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("GET", "/nowhere", b"", 404),
        ("GET", "/orders/1001", b"", 404),
        ("DELETE", "/cart", b"", 405),
        ("POST", "/cart/add", b"product=coffee", 400),
        ("POST", "/checkout", b"name=a&address=b&delivery=pigeon", 400),
        ("POST", "/login", b"\xff", 400),
    ],
)
def test_bad_requests_are_refused_quietly(visit, capfd, method, path, body, status):
    browser = visit()
    fill_cart(browser)
    assert browser.request(method, path, content=body).status_code == status
    assert capfd.readouterr() == ("", "")


def test_a_taken_port_or_an_unknown_version_is_an_error(visit):
    with pytest.raises(OSError):
        start_shop("original", "127.0.0.1", visit().base_url.port)
    with pytest.raises(ValueError, match="no version 'classic'"):
        start_shop("classic", "127.0.0.1", 0)


def test_the_shop_needs_no_django_settings(monkeypatch):
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE", raising=False)
    script = (
        "import httpx; from pacts_web.demo.shop import start_shop;"
        "port = start_shop('redesigned', '127.0.0.1', 0).server_port;"
        "assert '$8.50' in httpx.get(f'http://127.0.0.1:{port}/', trust_env=False).text"
    )
    subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2], check=True)
