"""Checks and saves a feature's Gherkin as a person edited it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from django.db import transaction

from bdd.conflicts import merge_again
from bdd.conversion import delete_unused
from bdd.flow_editing import add_pasted_flows
from bdd.flow_reader import FlowReader
from bdd.flows import arrange
from bdd.gherkin import digest_of, document_text
from bdd.implied_pages import implied_pages
from bdd.layout import lay_out
from bdd.models import Feature
from bdd.rewriting import discard, rewrite
from components.descriptions import called, namesakes
from components.models import Element
from engine.model.steps import MAIN_TAB, Target
from projects.audit import audit
from projects.config.variables import keep_password
from projects.errors import Refused
from projects.models import Project
from recordings import formats
from recordings.formats.parsed import Note, ParsedFile, ParsedTest, Unreadable
from recordings.passwords import conceal, conceal_in_prose, passwords_in

NEW_ELEMENT = "The library has no such element. A run will look for it by this name."
STALE = "The feature has changed since you opened it. Copy your text, reload, and make your change again."


@dataclass
class Review:
    """What is wrong with a text, by line. Only errors keep it from being saved."""

    errors: list[Note]
    warnings: list[Note] = field(default_factory=list)
    parsed: ParsedFile | None = None


def version_of(feature: Feature) -> str:
    return digest_of(document_text(lay_out(feature)))


def review(project: Project, text: str, feature: Feature | None = None) -> Review:
    """Check the text, which may be a new one for `feature`."""
    try:
        parsed = formats.parse("edited.feature", text.encode(errors="replace"), FlowReader(project))
    except Unreadable as error:
        return Review([Note(error.line, error.message)])
    errors = [note for test in parsed.tests for note in (*test.problems, *_unopened_tabs(test))]
    warnings = [note for test in parsed.tests for note in test.warnings]
    errors += [
        *parsed.problems,
        *(Note(flow.line + each.line, each.message) for flow in parsed.flows for each in flow.problems),
    ]
    if not parsed.title:
        errors.append(Note(1, "The feature needs a name."))
    errors += [Note(test.line, "The scenario needs a name.") for test in parsed.tests if not test.name]
    lines: dict[Target, list[int]] = {}
    for action in (action for test in parsed.tests for action in test.actions):
        if action.step.target:
            lines.setdefault(action.step.target, []).append(action.line)
    ambiguous = namesakes(project)
    known = Counter(Element.objects.of(project).values_list("name", "noun", "page__name"))
    plain = {key for key, total in known.items() if total == 1}
    plain |= {(name, noun, "") for name, noun, _ in known if (name, noun) not in ambiguous}
    plain |= {(name, noun, "") for name, noun in (implied_pages(feature, ambiguous) if feature else ())}
    for target, where in lines.items():
        if (target.name, target.noun, target.page) in plain:
            continue
        found = list(called(project, target)[:5])
        pages = [element.page.name for element in found]
        if len(pages) > 1 and (found[0].name, found[0].noun) in ambiguous:
            hint = f'Several pages have this element. Add: on the "{pages[0]}" page. Others: {", ".join(pages[1:])}.'
            errors += [Note(line, hint) for line in where]
        elif not pages:
            warnings.append(Note(where[0], NEW_ELEMENT))
    return Review(_in_order(errors), _in_order(warnings), parsed)


@transaction.atomic
def save_feature(feature: Feature, text: str, actor: str, version: str = "") -> Review:
    """Save the text, unless its review has errors. The feature may be new, and `version` is the one that was edited."""
    project = feature.project
    feature.require_ours()
    project.lock()
    before = document_text(lay_out(Feature.objects.of(project).get(pk=feature.pk))) if feature.pk else ""
    if version and version != digest_of(before):
        raise Refused(STALE)
    outcome = review(project, text, feature)
    if outcome.errors or not (parsed := outcome.parsed):
        return outcome
    add_pasted_flows(project, parsed.flows, actor)
    had_passwords = _conceal_passwords(project, parsed)
    feature.name, feature.description, feature.tags = parsed.title[:200], parsed.description, parsed.tags
    feature.background, feature.topic = parsed.background, ""
    feature.save()
    arrange(project, rewrite(feature, parsed.tests))
    delete_unused(project)
    after = document_text(lay_out(feature))
    is_still_true = not (had_passwords or parsed.flows or _lacks_a_page(feature, parsed))
    feature.typed, feature.typed_digest = text.replace("\r\n", "\n") if is_still_true else "", digest_of(after)
    feature.save(update_fields=["typed", "typed_digest"])
    merge_again(feature)
    # Not the text: a run may yet find that one of its values is a password.
    audit(project, actor, "feature.edited", feature)
    return outcome


@transaction.atomic
def delete_feature(feature: Feature, actor: str) -> None:
    feature.project.lock()
    audit(feature.project, actor, "feature.deleted", feature)
    discard(feature.project, list(feature.scenarios.all()))
    delete_unused(feature.project)


def _lacks_a_page(feature: Feature, parsed: ParsedFile) -> bool:
    """Whether the saved text leaves out a page that no longer goes without saying, since it added a namesake."""
    ambiguous = namesakes(feature.project)
    targets = [step.target for step in parsed.steps if step.target and not step.flow]
    bare = {(target.name, target.noun) for target in targets if not target.page}
    return bool((bare & ambiguous) - implied_pages(feature, ambiguous).keys())


def _unopened_tabs(test: ParsedTest) -> Iterator[Note]:
    tabs: set[object] = {MAIN_TAB}
    for action in test.actions:
        if action.step.tab not in tabs:
            yield Note(action.line, "No earlier step opens this tab.")
        if action.step.action in ("popup", "new_page", "new_context", "find_tab"):
            tabs.add(action.step.values[0])


def _in_order(notes: list[Note]) -> list[Note]:
    return sorted(dict.fromkeys(notes), key=lambda note: note.line)


def _conceal_passwords(project: Project, parsed: ParsedFile) -> bool:
    passwords = passwords_in(parsed.steps)
    secrets = {password: keep_password(project, password) for password in passwords}
    for test in parsed.tests if secrets else ():
        test.name, test.description = (conceal_in_prose(text, secrets) for text in (test.name, test.description))
        test.actions = [
            replace(action, step=conceal(action.step, secrets), comment=conceal_in_prose(action.comment, secrets))
            for action in test.actions
        ]
    return bool(secrets)
