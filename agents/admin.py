import django_q.admin  # noqa: F401 (It registers its models on import, which must come before they are taken out.)
from django.apps import apps
from django.contrib import admin

from agents.models import ModelCall, Task
from projects.admin import BY_PROJECT, ScopedAdmin

# django-q2's rows are only tickets, and its schedules would let an admin user call any Python function.
admin.site.unregister([each for each in apps.get_app_config("django_q").get_models() if admin.site.is_registered(each)])


@admin.register(Task)
class TaskAdmin(ScopedAdmin[Task]):
    list_display = ["__str__", "project", "status", "owner", "queued_at", "finished_at"]
    list_filter = [BY_PROJECT, "kind", "status"]
    ordering = ["-id"]


@admin.register(ModelCall)
class ModelCallAdmin(ScopedAdmin[ModelCall]):
    list_display = ["__str__", "project", "req_id", "outcome", "input_tokens", "output_tokens", "created_at"]
    list_filter = [BY_PROJECT, "outcome"]
    search_fields = ["req_id", "model"]
    ordering = ["-id"]
