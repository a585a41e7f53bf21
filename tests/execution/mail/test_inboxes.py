"""Each kind of inbox, against a real server."""

import smtplib
import socket
from contextlib import closing
from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from engine.model.steps import Step
from engine.model.values import Template, Variable
from engine.portable.inboxes import InboxError, read_inbox_url, remote_inbox, with_second_try
from engine.portable.smtp_listener import LARGEST_EMAIL
from execution.mail.receiving import has_listener, open_inbox, receiving_mail
from execution.mail.turns import is_due, join_queue, shared_addresses
from execution.models import ReceivedEmail, Run, ScenarioResult, Verdict
from operations.doctor.inbox import check_inbox
from operations.retention.removing import apply_retention
from tests.installation import eventually
from tests.mail import INBOX_PASSWORD, LOGIN, Dovecot, Mailpit, free_port, message, send

TOMORROW = "Fri, 1 Jan 2100 00:00:00 +0000"


def subjects(inbox):
    return [email.subject for email in inbox.fetch()]


def doctor(settings, url):
    settings.PACTS_INBOX = read_inbox_url(url)
    [finding] = check_inbox(has_database=True)
    assert INBOX_PASSWORD not in str(finding) and LOGIN not in str(finding)
    return f"{finding.status}: {finding.message}"


@pytest.fixture
def running():
    def running(project):
        run = Run.objects.create(project=project, timeout_seconds=1, req_id=uuid4().hex[:12])
        return ScenarioResult.objects.create(project=project, run=run, name="A", position=0)

    return running


@pytest.mark.parametrize("kind", [Mailpit, Dovecot])
def test_only_new_mail_is_fetched_and_only_once(kind, settings, monkeypatch):
    with kind() as server:
        monkeypatch.setenv("SSL_CERT_FILE", str(server.folder / "cert.pem"))
        monkeypatch.setattr("engine.portable.inboxes.MAILPIT_PAGE", 2)
        with closing(remote_inbox(read_inbox_url(server.url))) as inbox:
            inbox.start()
            assert subjects(inbox) == []
            for number in range(3):
                server.deliver(message(f"Old {number}", Date=TOMORROW))
            inbox.start()
            assert subjects(inbox) == []
            for number in range(3):
                server.deliver(message(f"New {number}", Date="Mon, 1 Jan 2001 00:00:00 +0000"))
            assert (subjects(inbox), subjects(inbox)) == (["New 0", "New 1", "New 2"], [])
            server.deliver(message("Hidden", Bcc="Bob@example.test"))
            server.restart()
            [email] = with_second_try(inbox.fetch)
            assert "bob@example.test" in email.recipients

        assert doctor(settings, server.url).startswith("ok")
        assert doctor(settings, server.url.replace("qa:", "eve:")).startswith("fault: The inbox at")
        assert doctor(settings, f"{server.url}/elsewhere").startswith("fault")
        if kind is Dovecot:
            server.deliver(message(), "Entw&APw-rfe")
            assert doctor(settings, f"{server.tls_url}/Entwürfe").startswith("ok")
            monkeypatch.delenv("SSL_CERT_FILE")
            assert "certificate" in doctor(settings, server.tls_url) and "certificate" in doctor(settings, server.url)


@pytest.mark.parametrize(
    "url", ["pop3://a:hunter2@h", "imap://a:hunter2/x@h", "imap://a:hunter2#@h", "imap://h", "h:25", "smtp://h:0"]
)
def test_a_bad_url_is_refused_without_being_quoted(url):
    with pytest.raises(InboxError, match="PACTS_INBOX_URL must be") as refusal:
        read_inbox_url(url)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.storage
def test_one_process_listens_for_all_and_another_takes_over(transactional_db, project, running, settings):
    port = free_port()
    url = f"smtp://127.0.0.1:{port}"
    with socket.create_server(("127.0.0.1", port)):
        assert doctor(settings, url).startswith("fault: PACTS cannot listen")
        inbox = open_inbox(settings.PACTS_INBOX)
        with receiving_mail(), pytest.raises(InboxError, match="not listening"):
            inbox.start()
    first = receiving_mail()
    first.__enter__()
    with receiving_mail():
        assert doctor(settings, url).startswith("ok: PACTS is listening")
        send(port, message("Nobody is reading"))
        assert not ReceivedEmail.objects.exists()
        join_queue(running(project), set())
        send(port, message("Old"))
        inbox.start()
        with smtplib.SMTP("127.0.0.1", port, "test") as smtp:
            smtp.login("any", "thing")
            smtp.sendmail("a@x.io", ["Bob@x.io"], b"To: ada@x.io\r\nSubject: Long\r\n\r\n" + b"x" * 5000)
            assert smtp.mail("a@x.io", [f"SIZE={LARGEST_EMAIL + 1}"])[0] == 552
        assert [(email.subject, email.recipients) for email in inbox.fetch()] == [("Long", {"bob@x.io"})]
        first.__exit__(None, None, None)
        eventually(has_listener)
        send(port, message("Later"))
        assert subjects(inbox) == ["Later"]
    assert not has_listener() and "Later" not in str(list(ReceivedEmail.objects.values()))
    ReceivedEmail.objects.update(received_at=timezone.now() - timedelta(hours=2))
    assert "Removed 3 received emails." in [finding.message for finding in apply_retention()]


@pytest.mark.storage
def test_scenarios_of_any_project_take_turns_at_an_address(transactional_db, project, other_project, running):
    wanted = [
        (project, {"a"}),
        (other_project, {"a", "b"}),
        (project, {"b"}),
        (project, {"c"}),
        (project, None),
        (project, set()),
    ]
    turns = [join_queue(running(owner), addresses) for owner, addresses in wanted]
    due = []
    for turn in turns[:4]:
        due.append([is_due(each) for each in turns[1:]])
        ScenarioResult.unscoped.filter(pk=turn.result_id).update(verdict=Verdict.PASS)
    assert due[:2] == [[False, False, True, False, True], [True, False, True, False, True]]
    assert not due[3][3] and is_due(turns[4])


def test_the_addresses_that_may_be_shared_are_known_before_a_run():
    def wait(*pieces):
        return Step(action="email_arrives", values=(Template(pieces=pieces),))

    name, variables = Variable(name="name"), {"name": "Clerk"}
    unique, read = Step(action="unique", values=("word", "name")), Step(action="title", values=("name",))
    stored, condition = Step(action="store", values=("bob", "name")), Step(action="to_equal", condition=True)

    assert shared_addresses([wait(name, "@X.io"), stored, wait(name, "@x.io")], variables) == {"clerk@x.io", "bob@x.io"}
    assert shared_addresses([unique, wait(name, "@x.io")], variables) == set()
    assert shared_addresses([read, wait(name, "@x.io")], variables) is None
    assert shared_addresses([condition, stored, wait(name, "@x.io")], variables) is None
