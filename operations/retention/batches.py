"""Keeps retention out of the way of the work that people wait for."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

ROWS_AT_ONCE = 500
LONGEST_PAUSE_SECONDS = 0.15
"""Longer than a writer that waits for SQLite sleeps between two tries."""


@contextmanager
def short_transaction() -> Iterator[None]:
    began = time.monotonic()
    with transaction.atomic():
        yield
    time.sleep(min(time.monotonic() - began, LONGEST_PAUSE_SECONDS))


def delete_in_batches(rows: QuerySet[Any]) -> int:
    count = 0
    while ids := list(rows.order_by("pk").values_list("pk", flat=True)[:ROWS_AT_ONCE]):
        with short_transaction():
            count += rows.filter(pk__in=ids).delete()[1].get(rows.model._meta.label, 0)
    return count
