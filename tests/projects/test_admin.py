import pytest
from django.contrib import admin
from django.urls import reverse

from projects.models import AuditEvent, Environment, Membership, Project, Role
from tests.pages import PASSWORD, SIGN_IN, button_of, finish_run, make_heal

OURS = [model for model in admin.site._registry if model._meta.app_label != "auth"]
READ_ONLY = ("recording", "feature", "scenario", "pageobject", "element", "heal", "run", "task", "auditevent")


def admin_url(model, view, *arguments):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=arguments)


def fill(project, record):
    recording = record(SIGN_IN, into=project)
    make_heal(button_of(project))
    finish_run(project)
    Environment.objects.create(project=project, name="QA", base_url="http://127.0.0.1:2")
    return recording


@pytest.fixture
def sign_in(client, member):
    def sign_in(role):
        user = member(role)
        user.is_staff = True
        user.save()
        client.force_login(user)
        return user

    return sign_in


def test_the_queues_own_models_are_not_there():
    assert "django_q" not in {model._meta.app_label for model in OURS}


def test_staff_see_their_own_projects_rows_and_no_secret(client, sign_in, member, project, other_project, record):
    recording = fill(project, record)
    fill(other_project, record)
    Membership.objects.create(project=other_project, user=member(None))
    sign_in(Role.ADMIN)
    for model in OURS:
        assert other_project.name not in client.get(admin_url(model, "changelist")).text, model
        rows = model._default_manager.all()
        for row in {getattr(row, "project", row): row for row in rows}.values():
            page = client.get(admin_url(model, "change", row.pk))
            assert page.status_code == (200 if getattr(row, "project", row) == project else 302), model
            assert PASSWORD not in page.text
            assert recording.encrypted not in page.text


def test_only_an_admin_of_a_project_adds_its_members(client, sign_in, project, other_project, member):
    newcomer, path = member(None), admin_url(Membership, "add")
    sign_in(Role.REVIEWER)
    assert client.post(path, {"project": project.pk, "user": newcomer.pk, "role": 1}).status_code == 403
    sign_in(Role.ADMIN)
    for each in (project, other_project):
        client.post(path, {"project": each.pk, "user": newcomer.pk, "role": 1})
    assert newcomer.memberships.get().project == project
    assert AuditEvent.objects.of(project).get().action == "membership.set"


def test_what_the_pipeline_owns_is_read_only(admin_client, project, record):
    fill(project, record)
    for name in READ_ONLY:
        model = next(each for each in OURS if each._meta.model_name == name)
        pk = model.unscoped.first().pk
        for path in (admin_url(model, "add"), admin_url(model, "change", pk), admin_url(model, "delete", pk)):
            assert admin_client.post(path, {"post": "yes"}).status_code == 403, path


def test_a_superuser_deletes_a_whole_project(admin_client, project, record):
    fill(project, record)
    admin_client.post(admin_url(Project, "delete", project.pk), {"post": "yes"})
    assert not Project.objects.exists()
