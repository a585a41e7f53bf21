"""Patches an uploaded recording with the approved heals of its elements."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from components.library import elements_by_action
from engine.model.locators import Locator
from engine.model.sources import CallSite, LocatorUse
from engine.redact.redaction import MASK
from healing.models import Heal
from healing.patches.applying import Patch, make_patch
from healing.patches.chains import find_link
from healing.patches.planning import HealedUse, Skip
from healing.patches.statements import SourceFile, Statement, is_source
from healing.patches.uses import approved_heals, with_heal
from projects.errors import Refused
from recordings.models import Recording
from recordings.passwords import LONGEST_LISTED_LINE
from recordings.versions import file_of

BUILDER = re.compile(r"\.\s*(?:get_by_|getBy|locator|frame_?[lL]ocator|filter|nth|first|last)")


class Summary(NamedTuple):
    """What a download with heals would hold."""

    applied: int
    skips: list[Skip]
    has_passwords: bool


def summary_of(recording: Recording) -> Summary | None:
    """Return it if the recording can be patched, and has heals that its file lacks."""
    heals = Heal.objects.of(recording.project).filter(status=Heal.Status.APPROVED, branch__in=("", _branch(recording)))
    if not is_source(recording.name) or not heals.filter(element__actions__test__recording=recording).exists():
        return None
    patch = _patch(recording, recording.listing)
    applied = sum(len(file.heals) for file in patch.files)
    return Summary(applied, patch.skips, MASK in recording.listing) if applied or patch.skips else None


def healed_text(recording: Recording, *, with_secrets: bool) -> str:
    """Return the file with its heals applied.

    Without secrets it is the listing, in which passwords are masked, with the file's own line ends.
    """
    if not is_source(recording.name):
        raise Refused("Only a recording in Python, JavaScript or TypeScript can be patched.")
    if recording.status != Recording.Status.CONVERTED:
        raise Refused(f"{recording} is not converted, so it cannot be patched.")
    text = file_of(recording).decode()
    if not with_secrets:
        text = _masked_like(text, recording.listing)
    return next((file.after for file in _patch(recording, text).files), text)


def _masked_like(original: str, listing: str) -> str:
    if any(len(line) >= LONGEST_LISTED_LINE for line in original.splitlines()):
        raise Refused("The file has a line that is too long to be masked. An admin can download it with its passwords.")
    mark = "\ufeff" if original.startswith("\ufeff") else ""
    return mark + listing.removeprefix("\ufeff").replace("\n", "\r\n" if "\r\n" in original else "\n")


def _branch(recording: Recording) -> str:
    return recording.branch if recording.is_branch_copy else ""


def _patch(recording: Recording, text: str) -> Patch:
    file, heals = SourceFile(recording.file_name, text), approved_heals(recording.project, _branch(recording))
    actions = [
        (test, action, elements[action.pk])
        for test in recording.tests.all()
        for elements in [elements_by_action(test)]
        for action in test.actions.filter(superseded=False)
        if action.pk in elements
    ]
    acting = {Statement(site) for _, action, _ in actions if (site := file.call_site(action.line))}
    sites = (file.call_site(number) for number, line in enumerate(file.lines, 1) if BUILDER.search(line))
    building = [each for each in dict.fromkeys(Statement(site) for site in sites if site) if each not in acting]
    uses: list[HealedUse] = []
    for test, action, element in actions:
        if (target := action.step.target) and target.locators:
            use = _use(target.locators[0], file.call_site(action.line), building)
            uses.append(with_heal(use, str(test.pk), heals.get(element.pk, [])))
    return make_patch(uses, lambda _: text)


def _use(locator: Locator, used: CallSite | None, building: Sequence[Statement]) -> LocatorUse:
    """Work out where each part was built: in the statement that acts, or else in the one other that can have."""
    built: list[CallSite | None] = []
    previous = None
    while rest := locator.parts[len(built) :]:
        here = find_link(Statement(used), rest, previous) if used else None
        elsewhere = [] if here else [link for each in building if (link := find_link(each, rest, previous))]
        spelt_out = [link for link in elsewhere if not any(argument.is_computed for _, argument in link.arguments())]
        chained = [link for link in elsewhere if previous and link.statement == previous.statement]
        fitting = chained or spelt_out or elsewhere
        previous = here or (fitting[0] if len(fitting) == 1 else None)
        built += [previous.statement.site] * len(previous.parts) if previous and previous.statement else [None]
    # Where it is not known which statement built a part, any that might have is shared with this use.
    unsure = [each.site for each in building if None in built and _may_build(each, locator)]
    return LocatorUse(locator=locator, built=tuple(built), used=used, nested=tuple(unsure))


def _may_build(statement: Statement, locator: Locator) -> bool:
    return any(find_link(statement, locator.parts[at:], None) for at in range(len(locator.parts)))
