from django.contrib import admin

from execution.models import Run
from projects.admin import BY_PROJECT, ScopedAdmin


@admin.register(Run)
class RunAdmin(ScopedAdmin[Run]):
    list_display = ["req_id", "project", "state", "heals", "base_url", "trigger", "started_by", "created_at"]
    list_filter = [BY_PROJECT, "verdict", "trigger"]
    search_fields = ["req_id"]
