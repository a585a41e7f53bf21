"""Scenarios on the demo's shop, as Playwright's recorder writes them for pytest. Both sides run these same files."""

from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from pacts_web.demo.store import ACCOUNT, DELIVERIES, PRODUCTS, Product

HEAD = "from playwright.sync_api import Page, expect\n\n\ndef test_{name}(page: Page) -> None:\n"
Lines = Iterator[str]


def _log_in(url: str) -> Lines:
    yield f'page.goto("{url}/login")'
    yield f'page.get_by_role("textbox", name="Username").fill("{ACCOUNT[0]}")'
    yield f'page.get_by_role("textbox", name="Password").fill("{ACCOUNT[1]}")'
    yield 'page.get_by_role("button", name="Log in").click()'
    yield f'expect(page.get_by_test_id("username")).to_contain_text("{ACCOUNT[0]}")'


def _fill_cart(products: list[Product]) -> Lines:
    for product in products:
        yield f'page.get_by_test_id("add-{product.slug}").click()'
        yield f'expect(page.get_by_role("status")).to_contain_text("{product.name}")'
    yield 'page.get_by_test_id("cart-link").click()'
    yield f'expect(page.locator("#cart-total")).to_contain_text("${sum(each.price for each in products)}")'


def sign_out(url: str, chance: Random) -> Lines:
    yield from _log_in(url)
    yield f'expect(page.get_by_role("heading", name="{chance.choice(PRODUCTS).name}")).to_be_visible()'
    yield 'page.get_by_role("link", name="Sign out").click()'
    yield 'expect(page.get_by_role("heading", name="Welcome back")).to_be_visible()'


def search(url: str, chance: Random) -> Lines:
    yield f'page.goto("{url}/")'
    for product in chance.sample(PRODUCTS, 2):
        yield f'page.get_by_role("searchbox", name="Find a product").fill("{product.name}")'
        yield 'page.get_by_role("button", name="Search").click()'
        yield f'expect(page.get_by_role("heading", name="{product.name}")).to_be_visible()'
        yield 'expect(page.get_by_test_id("result-count")).to_contain_text("1 product")'
    yield 'page.get_by_role("link", name="Show all").click()'
    yield f'expect(page.get_by_test_id("result-count")).to_contain_text("{len(PRODUCTS)} products")'


def change_cart(url: str, chance: Random) -> Lines:
    dropped, *kept = products = chance.sample(PRODUCTS, 3)
    yield f'page.goto("{url}/")'
    yield from _fill_cart(products)
    yield f'page.get_by_role("row", name="{dropped.name}").get_by_role("button", name="Remove").click()'
    yield f'expect(page.locator("#cart-total")).to_contain_text("${sum(each.price for each in kept)}")'


def wrong_password(url: str, chance: Random) -> Lines:
    yield f'page.goto("{url}/")'
    yield 'page.get_by_role("link", name="Log in").click()'
    yield f'page.get_by_role("textbox", name="Username").fill("visitor{chance.randrange(10_000)}")'
    yield 'page.get_by_role("textbox", name="Password").fill("not-the-right-one")'
    yield 'page.get_by_role("textbox", name="Password").press("Enter")'
    yield 'expect(page.get_by_role("alert")).to_contain_text("Wrong username or password")'


def order(url: str, chance: Random) -> Lines:
    yield from _log_in(url)
    yield from _fill_cart(chance.sample(PRODUCTS, chance.choice([1, 2])))
    yield 'page.get_by_role("link", name="Proceed to checkout").click()'
    yield f'page.get_by_role("textbox", name="Recipient").fill("Desk {chance.randrange(100)}")'
    yield f'page.get_by_role("textbox", name="Address").fill("{chance.randrange(1, 99)} Example Street")'
    yield f'page.get_by_label("Delivery").select_option("{chance.choice(list(DELIVERIES))}")'
    yield 'page.get_by_role("checkbox", name="Wrap as a gift").check()'
    yield 'page.get_by_role("button", name="Place order").click()'
    yield 'expect(page.get_by_role("heading", name="Thank you for your order")).to_be_visible()'


KINDS: tuple[Callable[[str, Random], Lines], ...] = (sign_out, search, change_cart, wrong_password, order)


def write_suite(folder: Path, url: str, scenarios: int) -> int:
    """Write a file for each scenario, and return how many steps they have in all."""
    folder.mkdir(parents=True)
    chance, steps = Random(1), 0
    for number in range(scenarios):
        kind = KINDS[number % len(KINDS)]
        name, lines = f"{number:04}_{kind.__name__}", list(kind(url, chance))
        (folder / f"test_{name}.py").write_text(HEAD.format(name=name) + "".join(f"    {line}\n" for line in lines))
        steps += len(lines)
    return steps
