from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from projects.admin import BY_PROJECT, ScopedAdmin
from recordings.models import Recording, Rewording


@admin.register(Recording)
class RecordingAdmin(ScopedAdmin[Recording]):
    list_display = ["name", "project", "status", "stage", "uploaded_by", "uploaded_at"]
    list_filter = [BY_PROJECT, "status"]
    search_fields = ["name"]
    fields = ["project", "name", "title", "status", "stage", "base_url", "uploaded_by", "uploaded_at", "listing"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Recording]:
        return super().get_queryset(request).defer("encrypted", "listing")


@admin.register(Rewording)
class RewordingAdmin(ScopedAdmin[Rewording]):
    list_display = ["sentences", "project", "created_at"]
    list_filter = [BY_PROJECT]
