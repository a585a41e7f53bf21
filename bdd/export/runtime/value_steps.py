"""Steps about the numbers and dates that an element or a column shows."""

from typing import Any

from playwright.sync_api import Page

from bdd.export.runtime.alternatives import Element, find_one
from bdd.export.runtime.checks import check_one
from bdd.export.runtime.descriptions import Described
from bdd.export.runtime.session import waiter_for
from engine.portable.columns import assert_column_total, column_count, column_sum
from engine.portable.page_values import assert_date, assert_number, fill_date


def expect_number(element: Element, relation: str, text: str, *, timeout: float | None = None, **options: Any) -> None:
    options["is_described"] = isinstance(element, Described)
    check_one(element, lambda found, limit: assert_number(found, relation, text, timeout=limit, **options), timeout)


def expect_total(element: Element, column: str, *, timeout: float | None = None, **options: Any) -> None:
    options["is_described"] = isinstance(element, Described)
    check_one(element, lambda found, limit: assert_column_total(found, column, timeout=limit, **options), timeout)


def expect_date(element: Element, date: str, *, negated: bool = False, timeout: float | None = None) -> None:
    check_one(element, lambda found, limit: assert_date(found, date, negated=negated, timeout=limit), timeout)


def enter_date(element: Element, date: str, *, timeout: float | None = None) -> None:
    fill_date(find_one(element, timeout, visible=True), date, timeout=timeout)


def read_column_sum(page: Page, column: str, *, table: str = "", timeout: float | None = None) -> str:
    return column_sum(waiter_for(page, timeout), column, table=table)


def read_column_count(page: Page, column: str, *, table: str = "", timeout: float | None = None) -> str:
    return column_count(waiter_for(page, timeout), column, table=table)
