"""Lets a feature leave out a provisional page, where the feature itself says which element a name means.

Text that leaves its feature, as a download or an export does, names every page that tells elements apart.
"""

from collections import defaultdict

from bdd.layout import Document, lay_out
from bdd.models import Feature, Scenario
from components.descriptions import Namesakes, namesakes
from components.models import Element

ImpliedPages = dict[tuple[str, str], str]
"""The name of the page that goes without saying, by an element's name and noun."""


def implied_pages(feature: Feature, ambiguous: Namesakes) -> ImpliedPages:
    """Return them for the `ambiguous` names that the feature uses for just one locator."""
    if not feature.pk or not ambiguous:
        return {}
    used = Element.objects.of(feature.project).filter(steps__scenario__feature=feature.pk)
    groups: dict[tuple[str, str], list[Element]] = defaultdict(list)
    for element in used.select_related("page").distinct():
        groups[element.name, element.noun].append(element)
    return {key: group[0].page.name for key, group in groups.items() if key in ambiguous and _needs_no_page(group)}


def lay_out_to_read(feature: Feature, only: Scenario | None = None) -> Document:
    """Lay the feature out for its own page and its editor."""
    ambiguous = namesakes(feature.project)
    return lay_out(feature, ambiguous - implied_pages(feature, ambiguous).keys(), only)


def _needs_no_page(group: list[Element]) -> bool:
    placed = [each for each in group if not each.page.is_provisional or each.page.named_by_hand]
    are_alike = len({each.recorded_key for each in group}) == 1 and not any(each.selectors_by_hand for each in group)
    return len(placed) < min(len(group), 2) and (len(group) == 1 or are_alike)
