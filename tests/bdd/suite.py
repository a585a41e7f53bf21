"""What the tests of conversion and editing share."""

import textwrap

from agents.tasks import work
from bdd.gherkin import feature_text
from bdd.models import Feature
from recordings.uploads import upload

LOGIN = """
page.get_by_role("textbox", name="Username").click()
page.get_by_role("textbox", name="Username").fill("{user}")
page.get_by_role("textbox", name="Password").fill("{password}")
page.get_by_role("button", name="Sign in").click()
"""


def signed_in(statements, user="ada", password="open-sesame-1"):
    return LOGIN.format(user=user, password=password) + textwrap.dedent(statements)


def lines(feature):
    text = feature_text(Feature.objects.of(feature.project).get(pk=feature.pk))
    return [line.strip() for line in text.splitlines() if line.strip()]


def said(scenario):
    return [str(step) for step in scenario.steps.all()]


def send(project, name, text):
    recording, _ = upload(project, name, textwrap.dedent(text).encode(), "tester", inline=True)
    work(inline=True)
    recording.refresh_from_db()
    return recording
