"""Checks the inbox that mail steps read."""

from contextlib import closing

from django.conf import settings

from engine.portable.inboxes import InboxError, InboxUrl, remote_inbox
from execution.mail.receiving import has_listener
from operations.findings import Finding


def check_inbox(*, has_database: bool) -> list[Finding]:
    if not (url := settings.PACTS_INBOX):
        return []
    if url.scheme == "smtp":
        return [_check_listener(url)] if has_database else []
    try:
        with closing(remote_inbox(url)) as inbox:
            inbox.start()
    except InboxError as error:
        return [Finding("inbox", "fault", str(error), "Check PACTS_INBOX_URL, and that its server is running.")]
    return [Finding("inbox", "ok", f"The inbox at {url} can be read.")]


def _check_listener(url: InboxUrl) -> Finding:
    from engine.portable.smtp_listener import why_port_is_unusable

    if has_listener():
        return Finding("inbox", "ok", f"PACTS is listening for mail at {url}.")
    if why := why_port_is_unusable(url):
        remedy = (
            "Give PACTS_INBOX_URL an address of the server's machine and a free port, and start `pacts serve` there."
        )
        return Finding("inbox", "fault", f"PACTS cannot listen for mail at {url}: {why}.", remedy)
    return Finding("inbox", "ok", f"`pacts serve` or `pacts run` can listen for mail at {url}. Neither does now.")
