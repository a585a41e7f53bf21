"""What the library learns from a step that passed: its page, its element's look, and that it typed a password."""

from typing import Any

from bdd.models import Fingerprint, Step
from components.library import settle
from components.models import Selector
from components.pages import page_at
from engine import looks
from engine.actions import may_navigate
from engine.addresses import origin
from projects.variables import keep_password
from recordings.models import RecordedAction
from recordings.passwords import TYPING, conceal, masked_listing, typed_text


def place(step: Step, url: str, seen: looks.Fingerprint | None, *, has_history: bool) -> None:
    """Move the step's element to the page at `url`, which only a run can know."""
    if step.placed or not step.element or not step.action or not (origin(url) or url.startswith("/")):
        return
    page = page_at(step.project, url)
    step.element = settle(step.element, step.action, page, seen, has_history=has_history)
    step.placed = True
    step.save(update_fields=["element", "placed"])

    before = step.scenario.steps.filter(position__lt=step.position).select_related("element").last()
    if before and before.element and may_navigate(before.step):
        before.element.leads_to = page
        before.element.save(update_fields=["leads_to"])


def remember(step: Step, selector: Selector, fingerprint: looks.Fingerprint, photo: dict[str, Any]) -> None:
    """Keep the fingerprint. Without a new photo, it shares the one that this look already has."""
    fingerprints = Fingerprint.objects.of(step.project)
    digest = fingerprint.look.digest
    if not photo:
        alike = fingerprints.filter(selector__element_id=selector.element_id, digest=digest).exclude(photo={})
        photo = alike.values_list("photo", flat=True).first() or {}
    values = {"digest": digest, "data": fingerprint.dump(), "photo": photo}
    fingerprints.update_or_create(project=step.project, step=step, selector=selector, defaults=values)


def conceal_late(step: Step) -> list[str]:
    """The step typed into a password field that its locator gave no sign of. Return what is now a secret."""
    if step.data["action"] not in TYPING or not (passwords := typed_text(step.step)):
        return []
    secrets = {password: keep_password(step.project, password) for password in passwords}
    feature = step.scenario.feature
    for each in Step.objects.of(step.project).filter(scenario__feature=feature):
        if (data := conceal(each.step.model_copy(update={"target": None}), secrets).dump()) != each.data:
            each.data = data
            each.save(update_fields=["data"])
    if recording := feature.recording:
        for action in RecordedAction.objects.of(step.project).filter(test__recording=recording):
            if (data := conceal(action.step, secrets).dump()) != action.data:
                action.data = data
                action.save(update_fields=["data"])
        recording.listing = masked_listing(recording.listing, passwords)
        recording.save(update_fields=["listing"])
    return passwords
