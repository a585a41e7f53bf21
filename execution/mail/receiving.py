"""The smtp:// inbox. One process listens and writes to the database, where workers on any machine read."""

import json
import logging
from contextlib import AbstractContextManager, nullcontext
from datetime import datetime, timedelta
from uuid import uuid4

from django.conf import settings
from django.db import Error, connection
from django.db.models import Max, QuerySet
from django.db.models.functions import Now

from engine.portable.emails import Email, read_email
from engine.portable.inboxes import Inbox, InboxError, InboxUrl, remote_inbox
from execution.mail.turns import open_turns
from execution.models import MailListener, ReceivedEmail
from projects.encryption import decrypt, encrypt

logger = logging.getLogger(__name__)

MOST_KEPT = 500
KEPT_FOR = timedelta(hours=1)


def receiving_mail() -> AbstractContextManager[None]:
    """Listen for the block, if the inbox is an smtp:// one."""
    url = settings.PACTS_INBOX
    if not url or url.scheme != "smtp":
        return nullcontext()
    from engine.portable.smtp_listener import smtp_listener  # aiosmtpd is slow to import.

    return smtp_listener(url, DatabaseStore())


def open_inbox(url: InboxUrl) -> Inbox:
    return DatabaseInbox(url) if url.scheme == "smtp" else remote_inbox(url)


def has_listener() -> bool:
    from engine.portable.smtp_listener import SILENT_SECONDS

    return MailListener.objects.filter(seen_at__gt=Now() - timedelta(seconds=SILENT_SECONDS)).exists()


def expired_mail(now: datetime) -> QuerySet[ReceivedEmail]:
    return ReceivedEmail.objects.filter(received_at__lt=now - KEPT_FOR)


class DatabaseStore:
    def __init__(self) -> None:
        self._owner = uuid4().hex

    def add(self, raw: bytes, recipients: list[str]) -> None:
        """Keep the message, unless no scenario is reading mail: one that begins later would not count it."""
        try:
            if open_turns().exists():
                row = ReceivedEmail.objects.create(encrypted=encrypt(json.dumps(recipients).encode() + b"\n" + raw))
                ReceivedEmail.objects.filter(pk__lte=row.pk - MOST_KEPT).delete()
        finally:
            connection.close()

    def set_listening(self, *, is_listening: bool) -> None:
        own = MailListener.objects.filter(owner=self._owner)
        try:
            if not is_listening:
                own.delete()
            elif not own.update(seen_at=Now()):
                MailListener.objects.filter(seen_at__lt=Now() - KEPT_FOR).delete()
                MailListener.objects.create(owner=self._owner, seen_at=Now())
        except Error as error:
            logger.debug("The database is away: %s", error)
        finally:
            connection.close()


class DatabaseInbox:
    def __init__(self, url: InboxUrl) -> None:
        self.url, self._last = url, 0

    def start(self) -> None:
        self._require_listener()
        self._last = ReceivedEmail.objects.aggregate(last=Max("pk"))["last"] or 0

    def fetch(self) -> list[Email]:
        self._require_listener()
        rows = dict(ReceivedEmail.objects.filter(pk__gt=self._last).order_by("pk").values_list("pk", "encrypted"))
        self._last = max(rows, default=self._last)
        stored = (decrypt(encrypted).partition(b"\n") for encrypted in rows.values() if encrypted)
        return [read_email(raw, json.loads(recipients)) for recipients, _, raw in stored]

    def close(self) -> None:
        """There is nothing to let go of."""

    def _require_listener(self) -> None:
        """Without one, a check that no email comes would pass for the wrong reason."""
        if not has_listener():
            raise InboxError(
                f"PACTS is not listening at {self.url}. Another program may have the port, or `pacts serve` may lack"
                " PACTS_INBOX_URL. `pacts doctor` says more."
            )
