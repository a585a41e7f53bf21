"""What the demo shop sells, and how it answers each request."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from http import HTTPStatus
from urllib.parse import urlencode

from pydantic import BaseModel, PositiveInt

ACCOUNT = ("shopper", "tea-for-two-2048")
DELIVERIES = {"standard": "Standard, 3 to 5 days", "express": "Express, next day", "pickup": "Collect in store"}


@dataclass(frozen=True)
class Product:
    slug: str
    name: str
    blurb: str
    price: Decimal


PRODUCTS = (
    Product("earl-grey", "Earl Grey", "Black tea with bergamot, 100 g", Decimal("8.50")),
    Product("sencha", "Spring Sencha", "Sweet and grassy green tea, 100 g", Decimal("11.00")),
    Product("matcha", "Ceremonial Matcha", "Stone-ground green tea, 30 g", Decimal("19.00")),
    Product("teapot", "Stoneware Teapot", "Pours four cups without a drip", Decimal("34.00")),
    Product("mug", "Everyday Mug", "Glazed stoneware, 350 ml", Decimal("12.00")),
    Product("kettle", "Gooseneck Kettle", "For a slow and steady pour, 1 litre", Decimal("48.00")),
)


class Order(BaseModel):
    number: int
    name: str
    address: str
    delivery: str
    gift: bool
    cart: dict[str, PositiveInt]


class Visitor(BaseModel):
    """All that the shop remembers. It lives in a cookie, so that runs never disturb each other."""

    signed_in: bool = False
    cart: dict[str, PositiveInt] = {}
    order: Order | None = None


@dataclass(frozen=True)
class Page:
    template: str
    context: Mapping[str, object] = field(default_factory=dict)
    status: HTTPStatus = HTTPStatus.OK


def refusal(status: HTTPStatus) -> Page:
    return Page("error", {"problem": status.phrase}, status)


def answer(version: str, visitor: Visitor, method: str, path: str, form: Mapping[str, str]) -> Page | str:
    """Update the visitor, and return the page to show or the URL to redirect to."""
    query = form.get("q", "").strip()
    product = next((product for product in PRODUCTS if product.slug == form.get("product")), None)
    match method, path.split("/")[1:]:
        case "GET", [""]:
            found = [item for item in PRODUCTS if query.casefold() in f"{item.name} {item.blurb}".casefold()]
            if version != "original":
                found.sort(key=lambda item: item.price, reverse=True)
            return Page("catalogue", {"products": found, "query": query, "added": product})
        case "GET", ["login"]:
            return Page("login")
        case "POST", ["login"]:
            if (form.get("username"), form.get("password")) != ACCOUNT:
                return Page("login", {"form": form, "problem": "Wrong username or password."}, HTTPStatus.FORBIDDEN)
            visitor.signed_in = True
            return "/cart" if visitor.cart else "/"
        case "GET", ["logout"]:
            visitor.signed_in, visitor.cart, visitor.order = False, {}, None
            return "/login"
        case "GET", ["cart"]:
            return Page("cart", _bill(version, visitor.cart))
        case "POST", ["cart", "add" | "remove"] if product is None:
            return refusal(HTTPStatus.BAD_REQUEST)
        case "POST", ["cart", "add"] if product:
            visitor.cart[product.slug] = visitor.cart.get(product.slug, 0) + 1
            return "/?" + urlencode({"product": product.slug} | ({"q": query} if query else {}))
        case "POST", ["cart", "remove"] if product:
            visitor.cart.pop(product.slug, None)
            return "/cart"
        case "GET" | "POST", ["checkout"]:
            return _check_out(version, visitor, form if method == "POST" else None)
        case "GET", ["orders", number] if visitor.order and number == str(visitor.order.number):
            return Page("order", {"order": visitor.order, **_bill(version, visitor.order.cart)})
    return refusal(HTTPStatus.NOT_FOUND if method in ("GET", "POST") else HTTPStatus.METHOD_NOT_ALLOWED)


def _check_out(version: str, visitor: Visitor, form: Mapping[str, str] | None) -> Page | str:
    if not visitor.signed_in:
        return "/login"
    if not visitor.cart:
        return "/cart"
    context = {"deliveries": DELIVERIES, "form": form, **_bill(version, visitor.cart)}
    if form is None:
        return Page("checkout", context)
    name, address = form.get("name", "").strip(), form.get("address", "").strip()
    delivery = DELIVERIES.get(form.get("delivery", ""))
    # The limit keeps the order small enough for a cookie.
    if not (delivery and all(0 < len(text) <= 100 for text in (name, address))):
        problem = "Give a recipient and an address of up to 100 characters each, and choose a delivery."
        return Page("checkout", {**context, "problem": problem}, HTTPStatus.BAD_REQUEST)
    number = visitor.order.number + 1 if visitor.order else 1001
    visitor.order = Order(
        number=number, name=name, address=address, delivery=delivery, gift="gift" in form, cart=visitor.cart
    )
    visitor.cart = {}
    return f"/orders/{number}"


def _bill(version: str, cart: Mapping[str, int]) -> dict[str, object]:
    lines = [(item, cart[item.slug], item.price * cart[item.slug]) for item in PRODUCTS if item.slug in cart]
    # The planted bug, an off-by-one: a real fault, which no heal may hide.
    counted = lines[:-1] if version == "buggy" else lines
    return {"lines": lines, "total": sum((amount for _, _, amount in counted), Decimal("0.00"))}
