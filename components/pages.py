"""Groups addresses into pages."""

from itertools import count

from components.models import Element, PageObject
from components.naming import is_unnamed, page_name, unused
from engine.network.addresses import origin, url_pattern
from projects.models import Project

MANY_NAMESAKES = 100
SHARED_REGIONS = {
    "navigation": "Navigation",
    "banner": "Header",
    "contentinfo": "Footer",
    "complementary": "Sidebar",
    "search": "Site search",
}


def page_at(project: Project, url: str, default_origin: str = "") -> PageObject:
    """Return the page whose pattern the address has, adding it if it is new."""
    pages = PageObject.objects.of(project)
    site, pattern = (origin(url) or default_origin)[:300], url_pattern(url)
    # With the index's own condition and no order, SQLite does not read every provisional page first.
    for page in pages.filter(origin=site, pattern=pattern).exclude(pattern="").order_by():
        return page
    name, host = page_name(pattern), site.partition("://")[2]
    if host and pages.filter(name=name).exclude(origin__in=(site, "")).exists():
        name = f"{name} ({host[:30]})"
    return add_page(project, name, site=site, pattern=pattern)


def component_of(page: PageObject, region: str) -> PageObject:
    """Return the shared component for a landmark of the page's site."""
    found = PageObject.objects.of(page.project).filter(origin=page.origin, region=region).first()
    return found or add_page(page.project, SHARED_REGIONS[region], site=page.origin, region=region)


def add_page(project: Project, name: str, *, site: str = "", pattern: str = "", region: str = "") -> PageObject:
    """Add a page, numbering its name if that is taken, since Gherkin tells elements apart by their pages' names."""
    pages = PageObject.objects.of(project)
    taken = list(pages.filter(name__range=(name, f"{name} 999999")).values_list("name", flat=True)[:MANY_NAMESAKES])
    free = unused(name, taken)
    if len(taken) == MANY_NAMESAKES:
        # Finding the lowest free number would take longer with every page. One past the newest id is nearly sure to be.
        numbered = (f"{name} {number}" for number in count(pages.values_list("pk", flat=True).latest("pk") + 1))
        free = next(each for each in numbered if not pages.filter(name=each).exists())
    page = PageObject(project=project, name=free, origin=site, pattern=pattern, region=region)
    page.is_new = True
    page.save()
    return page


def _where_alike_leads(link: Element) -> PageObject | None:
    """Return the provisional page that the same link leads to from another page. A run will tell for sure."""
    alike = Element.objects.of(link.project).filter(recorded_key=link.recorded_key, leads_to__pattern="")
    other = alike.select_related("leads_to").first()
    return other.leads_to if other else None


def page_after(project: Project, element: Element | None) -> PageObject:
    """Return where using `element` leads: the page that a run has seen follow it, or else a provisional one."""
    if element and element.leads_to:
        return element.leads_to
    page = _where_alike_leads(element) if element and element.noun == "link" else None
    page = page or add_page(project, _provisional_name(element))
    if element:
        element.leads_to = page
        element.save(update_fields=["leads_to"])
    return page


def _provisional_name(entrance: Element | None) -> str:
    """Name a page after the last thing on the way to it that has a name."""
    if entrance is None:
        return "Start"
    if not is_unnamed(entrance.name):
        return f"After {entrance.name}"[:180]
    return "After " + entrance.page.name.removeprefix("After ").rstrip("0123456789 ")[:170]
