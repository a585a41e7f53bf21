from django.contrib import admin
from django.utils.html import format_html

from bdd.gherkin import feature_text
from bdd.models import Feature, Scenario
from projects.admin import ScopedAdmin


@admin.register(Feature)
class FeatureAdmin(ScopedAdmin[Feature]):
    list_display = ["name", "project"]
    search_fields = ["name"]
    fields = ["project", "name", "recording", "gherkin"]

    def gherkin(self, feature: Feature) -> str:
        return format_html("<pre>{}</pre>", feature_text(feature))


@admin.register(Scenario)
class ScenarioAdmin(ScopedAdmin[Scenario]):
    list_display = ["name", "project", "feature", "skipped"]
    search_fields = ["name"]
    fields = ["project", "feature", "name", "tags", "skipped", "origin"]
