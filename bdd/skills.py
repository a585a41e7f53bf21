"""Exporters as skills."""

from agents.skills.catalogue import register
from agents.skills.index import Entry, Index, SkillError
from agents.skills.manifests import Kind
from bdd.export.frameworks import Framework
from projects.models import Project

ABOUT = {
    Framework.PYTEST: "Test functions that call the page objects, with no Gherkin.",
    Framework.PYTEST_BDD: "The project's features, run by pytest.",
    Framework.BEHAVE: "The project's features, run by behave.",
}

for _framework, _about in ABOUT.items():
    register(f"{_framework}-exporter", Kind.EXPORTER, _about, "bdd.export.suite", packages=["ruff"])


def exporters(project: Project) -> dict[str, Entry]:
    """By what `--framework` takes: a built-in one's framework, or a custom one's name."""
    every = Index(project).of_kind(Kind.EXPORTER)
    built_in = {each.name.removesuffix("-exporter"): each for each in every if not each.is_custom}
    return built_in | {each.name: each for each in every if each.is_custom and each.name not in built_in}


def exporter_for(project: Project, framework: str) -> Entry:
    """Raise `SkillError` unless it can be used."""
    known = exporters(project)
    if framework not in known:
        usable = ", ".join(name for name, each in known.items() if each.is_usable)
        raise SkillError(f"There is no framework {framework[:64]!r}. Choose one of: {usable or 'none is on'}.")
    return known[framework].require()
