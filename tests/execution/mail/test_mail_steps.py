"""Mail steps in a browser, in runs and in exported suites."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine.portable.inboxes import read_inbox_url
from execution.models import StepResult
from execution.reports import report_run
from tests.bdd.export.running import export, run_in
from tests.bdd.suite import send as upload
from tests.installation import Installation
from tests.mail import INBOX_PASSWORD, MailingSite, Mailpit, free_port, message, send

RECORDED = "http://127.0.0.1:1"
ASK = f"Go to {RECORDED}/\nType ada@example.test into Email\nClick Send\n"
WHOLE = f"""Test: Whole
{ASK}Wait for an email to Ada@example.test from shop@example.test with the subject "välkommen"
The email's sender should be "Shop"
The email should contain "Grüße! Your code"
The email should have an attachment named "vilkår.pdf"
The email should not have a link containing "/reset"
No email should be sent to ada@example.test for 0.3 seconds
Remember the code from the email as code
Type the code from the email into Code
Click Verify
I should see "Accepted"
I should see "It was ${{code}}"
Open the link in the email
I should see "Accepted"
{ASK}{ASK}Type the code from the latest email to ada@example.test into Code
Click Verify
I should see "Accepted"
"""
FAILING = f"""
Test: Another subject
{ASK}Wait for an email to ada@example.test with the subject "Invoice" within 0.3 seconds

Test: Another link
{ASK}Click "Confirm" in the email
Open the link containing "/reset" in the email
"""


def failures(run):
    failed = StepResult.objects.of(run.project).filter(result__run=run, status="failed")
    return {step.result.name: f"{step.error} {step.found}" for step in failed}


def secrets_of(site):
    return [secret for pair in site.given.values() for secret in pair]


@pytest.fixture
def mailpit():
    with Mailpit() as server:
        yield server


def test_a_run_reads_mail_and_keeps_its_secrets(project, run, settings, mailpit):
    recording = upload(project, "mail.txt", WHOLE + FAILING)
    mailpit.deliver(message("Invoice"))
    with MailingSite(mailpit.deliver, RECORDED) as site:
        settings.PACTS_INBOX = read_inbox_url(mailpit.url)
        done = run(recording, base_url=site.url, timeout=10)
        assert failures(done) == {
            "Another subject": 'No such email came within 0.3 s. "Välkommen, •••••• is your code" from shop@example.test',
            "Another link": f'The email has no such link. "Confirm" {RECORDED}/confirm?token=••••••&via=mail, '
            f'"Unsubscribe" {RECORDED}/unsubscribe',
        }
        stored = report_run(done).model_dump_json() + str(list(StepResult.objects.of(project).values()))
        assert not [each for each in secrets_of(site) if re.search(rf"(?<![\d.]){each}(?![\da-f])", stored)]

        settings.PACTS_INBOX = None
        done = run(
            upload(project, "none.txt", f"Test: None\n{ASK}No email should be sent"), base_url=site.url, timeout=10
        )
        assert failures(done)["None"].startswith("No inbox is set up.")


def test_a_link_obeys_the_host_rules(project, run, settings, mailpit, configure):
    with MailingSite(mailpit.deliver) as other, MailingSite(mailpit.deliver, other.url) as site:
        configure(blocked_hosts=[other.url.removeprefix("http://")])
        settings.PACTS_INBOX = read_inbox_url(mailpit.url)
        done = run(upload(project, "a.txt", f"Test: A\n{ASK}Open the link in the email"), base_url=site.url, timeout=10)
        assert "block" in failures(done)["A"]


def test_parallel_scenarios_with_one_address_each_get_their_own_mail(tmp_path):
    port, file = free_port(), tmp_path / "mail.txt"
    use = 'Type the code from the email into Code\nClick Verify\nI should see "Accepted"\nNo email should be sent for 1 second\n'
    file.write_text("".join(f"Test: Number {n}\n{ASK}{use}Go to /{n}\n\n" for n in range(3)))
    with MailingSite(lambda mail: send(port, mail)) as site:
        inbox = {"PACTS_INBOX_URL": f"smtp://127.0.0.1:{port}"}
        done = Installation(tmp_path / "home").pacts("run", file, "--base-url", site.url, "--workers", 3, env=inbox)
    assert (done.returncode, len(site.given)) == (0, 3), done.stdout + done.stderr


def test_exported_suites_give_the_same_verdicts(project, mailpit, tmp_path):
    upload(project, "mail.txt", WHOLE + FAILING)
    port = free_port()
    with MailingSite(lambda mail: send(port, mail), RECORDED) as site, MailingSite(mailpit.deliver, RECORDED) as other:

        def suite(framework, *command, **variables):
            variables = {"BASE_URL": site.url, "PACTS_INBOX_URL": f"smtp://127.0.0.1:{port}"} | variables
            return run_in(tmp_path / framework, *command, **variables)[1]

        for framework in ("pytest", "pytest-bdd", "behave"):
            export(project, tmp_path / framework, framework)
        with ThreadPoolExecutor() as pool:
            behave = pool.submit(suite, "behave", "behave", BASE_URL=other.url, PACTS_INBOX_URL=mailpit.url)
            outputs = [suite("pytest", "pytest", "-q", "-p", "xdist", "-n", "2"), suite("pytest-bdd", "pytest", "-q")]
        assert all("2 failed, 1 passed" in output for output in outputs), "\n".join(outputs)
        assert "1 scenario passed, 2 failed" in behave.result(), behave.result()
        for output in (*outputs, behave.result()):
            assert "No such email came" in output and "The email has no such link" in output
            assert not [each for each in (*secrets_of(site), *secrets_of(other), INBOX_PASSWORD) if each in output]
