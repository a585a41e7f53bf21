"""The sidebar's sections, each section's tabs, and which pages belong to each tab."""

from typing import NamedTuple

from projects.models import Role


class Tab(NamedTuple):
    title: str
    route: str
    within: str = ""
    """The names of the other routes whose pages belong to it."""
    role: Role = Role.VIEWER
    is_filtered: bool = False
    """It takes the filters of the trends."""

    def has(self, route: str) -> bool:
        return route == self.route or route in self.within.split()


class Section(NamedTuple):
    title: str
    icon: str
    tabs: tuple[Tab, ...]


SECTIONS = (
    Section("Overview", "home", (Tab("Overview", "overview"),)),
    Section(
        "Tests",
        "document",
        (
            Tab(
                "All tests",
                "features",
                "feature new-feature edit-feature scenario scenario-test conflicts add-hover "
                "write rewrite record debug live-browser",
            ),
            Tab("Files", "recordings", "recording recording-log upload"),
            Tab("Export", "export"),
        ),
    ),
    Section(
        "Runs",
        "play",
        (
            Tab("All runs", "runs", "run attempt compare-run compare-scenario"),
            Tab("Test plans", "lanes", "new-lane edit-lane"),
            Tab("Work queue", "agents", "task"),
        ),
    ),
    Section("Review", "healed", (Tab("Waiting", "review", "heal candidates"), Tab("Decided", "decided"))),
    Section(
        "Insights",
        "trend",
        (
            Tab("Trends", "trends", "daily sharing", is_filtered=True),
            Tab("Failures", "failures", "cause"),
            Tab("Flaky tests", "flakes", "history"),
            Tab("Healing", "healing", is_filtered=True),
            Tab("Baselines", "baselines"),
            Tab("Alerts", "alerts", "deliveries digest"),
        ),
    ),
    Section(
        "Library",
        "blocks",
        (
            Tab("Pages", "pages", "page element"),
            Tab("Flows", "flows", "flow new-flow edit-flow"),
            Tab("Steps", "definitions", "definition"),
            Tab("Locators", "catalog"),
            Tab("Shared", "shared"),
        ),
    ),
    Section(
        "Settings",
        "sliders",
        (
            Tab("General", "settings", role=Role.ADMIN),
            Tab("Environments", "environments", "environment", Role.ADMIN),
            Tab("Variables", "variables", role=Role.ADMIN),
            Tab("Page checks", "success-tokens", "edit-success-token", Role.ADMIN),
            Tab("Logins", "logins", role=Role.ADMIN),
            Tab("Notifications", "channels", "edit-channel", Role.ADMIN),
            Tab("Members", "members", role=Role.ADMIN),
            Tab("API tokens", "tokens", role=Role.ADMIN),
            Tab("Extensions", "skills", "skill"),
            Tab("Audit log", "audit", role=Role.ADMIN),
            Tab("Project", "about-project", role=Role.ADMIN),
            Tab("State file", "state", role=Role.ADMIN),
        ),
    ),
)


class Navigation(NamedTuple):
    sections: list[Section]
    section: Section | None
    tab: Tab | None


def navigation(route: str, role: Role) -> Navigation:
    """Return the sections with the tabs that the role may open, and the section and tab that the route is in."""
    sections = [each._replace(tabs=tuple(tab for tab in each.tabs if role >= tab.role)) for each in SECTIONS]
    places = ((section, tab) for section in sections for tab in section.tabs if tab.has(route))
    return Navigation(sections, *next(places, (None, None)))
