"""The status badge. An image in a README can send no token, so it has an address that cannot be guessed."""

import secrets

from django.db import transaction
from django.template.loader import render_to_string

from insights.models import Badge
from insights.trends.scope import Scope
from insights.trends.shipping import shipping
from projects.audit import audit
from projects.models import Project

FACES = {
    "yes": ("passing", "#167a45"),
    "caveats": ("passing with caveats", "#96600a"),
    "no": ("failing", "#c42f35"),
    "unknown": ("unknown", "#626572"),
}
LETTER, PADDING = 6, 8


@transaction.atomic
def publish(project: Project, actor: str) -> None:
    """Give the badge an address. Any earlier one stops working."""
    Badge.objects.of(project).update_or_create(project=project, defaults={"key": secrets.token_urlsafe(18)})
    audit(project, actor, "badge.published", project)


@transaction.atomic
def withdraw(project: Project, actor: str) -> None:
    if Badge.objects.of(project).delete()[0]:
        audit(project, actor, "badge.withdrawn", project)


def draw(scope: Scope) -> str:
    label, (word, colour) = "sample data" if scope.project.sample else "tests", FACES[shipping(scope).answer]
    left, right = (len(text) * LETTER + 2 * PADDING for text in (label, word))
    context = {"label": label, "word": word, "colour": colour, "left": left, "right": right, "padding": PADDING}
    context |= {"label_length": left - 2 * PADDING, "word_length": right - 2 * PADDING}
    return render_to_string("insights/trends/badge.svg", context)
