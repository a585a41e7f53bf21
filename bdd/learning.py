"""What the library learns from a step that passed: its page, its element's look, and that it typed a password."""

from typing import Any

from django.db.models import Q, QuerySet

from bdd.flows import arrange, is_whole
from bdd.merging import merge_with_twin
from bdd.models import Feature, Fingerprint, Flow, Scenario, Step
from components.library import Use, is_described, prune, settle
from components.models import Element, PageObject, Selector
from components.pages import page_at
from components.selectors import keep_discovered
from engine.actions import may_navigate
from engine.model import snapshots
from engine.model.plans import Route
from engine.model.steps import Target
from engine.network.addresses import origin
from engine.redact.redaction import AlsoUserName
from projects.config.variables import keep_password
from recordings.formats.english.credentials import without_passwords
from recordings.models import RecordedAction, Recording
from recordings.passwords import TYPING, conceal, masked_listing, noting_user_names, typed_text

PASSWORD_FIELD = Target(name="Password")


def place(step: Step, url: str, seen: snapshots.Fingerprint | None, found: Route | None, *, has_history: bool) -> None:
    """Move the step's element to the page at `url`, which only a run can know. Discovery has `found` a route."""
    if step.placed or not (old := step.element) or not (origin(url) or url.startswith("/")):
        return
    page, was_provisional = page_at(step.project, url), old.page.is_provisional
    home = old.page if _would_be_renamed(old, page) else page
    use = Use(shared=old.steps.exclude(pk=step.pk).exists(), has_history=has_history)
    element = settle(old, home, seen, step.data["action"], use=use, found=found)
    if found:
        keep_discovered(element, found)
    if element != old:
        # Other steps that come the same way are taken to arrive at the same page, until their own runs say not.
        moving = old.steps.filter(Q(pk=step.pk) | Q(placed=False) if was_provisional else Q(pk=step.pk))
        reassign(moving, old, element)
    step.element, step.placed = merge_with_twin(element, seen) if seen else element, True
    step.save(update_fields=["element", "placed"])

    before = step.scenario.steps.filter(position__lt=step.position).select_related("element").last()
    if before and before.element and may_navigate(before.step) and before.element != step.element:
        before.element.leads_to = page
        before.element.save(update_fields=["leads_to"])


def _would_be_renamed(element: Element, page: PageObject) -> bool:
    """Whether it is a text to look for, and the page has a namesake. "Saved 2" would be another text."""
    others = page.elements.filter(name=element.name, noun="text").exclude(recorded_key=element.recorded_key)
    return element.noun == "text" and others.exists() and is_described(element)


def rearrange(scenario: Scenario) -> None:
    """After a run has moved and merged elements, bring up to date the flows of every scenario that uses them."""
    project = scenario.project
    elements = scenario.steps.exclude(element=None).values("element")
    flows = Step.objects.of(project).filter(element__in=elements).exclude(flow=None).values("flow")
    stale = [flow for flow in Flow.objects.of(project).filter(pk__in=flows) if not is_whole(flow)]
    arrange(project, {scenario, *Scenario.objects.of(project).filter(steps__flow__in=stale).distinct()})
    prune(project)


def reassign(steps: QuerySet[Step], old: Element, new: Element) -> None:
    actions = list(steps.filter(action__elements=old).values_list("action", flat=True))
    old.actions.remove(*actions)
    new.actions.add(*actions)
    steps.update(element=new)


def remember(step: Step, selector: Selector, fingerprint: snapshots.Fingerprint, photo: dict[str, Any]) -> None:
    """Keep the fingerprint. Without a new photo, it shares the one that this look already has."""
    fingerprints = Fingerprint.objects.of(step.project)
    digest = fingerprint.snapshot.picture_key
    if not photo:
        alike = fingerprints.filter(selector__element_id=selector.element_id, digest=digest).exclude(photo={})
        photo = alike.values_list("photo", flat=True).first() or {}
    values = {"digest": digest, "data": fingerprint.dump(), "photo": photo}
    fingerprints.update_or_create(project=step.project, step=step, selector=selector, defaults=values)


def conceal_late(step: Step) -> list[str]:
    """The step typed into a password field that its locator gave no sign of. Return what is now a secret."""
    if step.data["action"] not in TYPING or not (passwords := typed_text(step.step)):
        return []
    feature = step.scenario.feature
    earlier = [
        each.step for each in step.scenario.steps.filter(position__lt=step.position).exclude(element=step.element)
    ]
    passwords = noting_user_names(passwords, [*earlier, step.step.model_copy(update={"target": PASSWORD_FIELD})])
    secrets = {password: keep_password(step.project, password) for password in passwords}
    elsewhere = {password: name for password, name in secrets.items() if not isinstance(password, AlsoUserName)}
    Feature.objects.of(step.project).filter(pk=feature.pk).update(typed="")
    for each in Step.objects.of(step.project).filter(scenario__feature=feature):
        hidden = secrets if each.element_id == step.element_id else elsewhere
        if (data := conceal(each.step.model_copy(update={"target": None}), hidden).dump()) != each.data:
            each.data = data
            each.save(update_fields=["data"])
    titles = [title for title, _ in step.step.flow.lines] if step.step.flow else []
    flows = list(Flow.objects.of(step.project).filter(is_defined=True, words__in=titles))
    for flow in flows:
        stand_ins = {each: f"${{{name}}}" for each, name in secrets.items()}
        flow.text = without_passwords(flow.text, stand_ins, ())
        flow.replaced_edits = [without_passwords(each, stand_ins, ()) for each in flow.replaced_edits]
        flow.save(update_fields=["text", "replaced_edits"])
    for recording in (
        Recording.objects.of(step.project).filter(Q(scenarios__feature=feature) | Q(flows__in=flows)).distinct()
    ):
        for action in RecordedAction.objects.of(step.project).filter(test__recording=recording):
            concealed = conceal(action.step, secrets)
            if action.elements.filter(pk=step.element_id or 0).exists():
                typed = conceal(action.step.model_copy(update={"target": None}), secrets)
                concealed = concealed.model_copy(update={"values": typed.values})
            if (data := concealed.dump()) != action.data:
                action.data = data
                action.save(update_fields=["data"])
        recording.listing = masked_listing(recording.listing, passwords)
        recording.save(update_fields=["listing"])
    return passwords
