"""Compares two installations: every row, every artifact, and what their secrets decrypt to.

    assert differences(contents_of(original_environment), contents_of(restored_environment)) == []

It shares no code with backups, so that what they overlook shows here.
"""

import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path

OF_THE_MOMENT = {"django_session", "django_q_ormq", "agents_cluster", "operations_job", "projects_unusedfile"}
"""A backup leaves out the rows of these."""


def contents_of(environment):
    """Read the installation that these variables name. It should be idle."""
    variables = {**os.environ, **environment, "DJANGO_SETTINGS_MODULE": "pacts_web.settings"}
    command, root = [sys.executable, "-m", "tests.contents"], Path(__file__).parents[1]
    return json.loads(subprocess.run(command, env=variables, cwd=root, stdout=subprocess.PIPE, check=True).stdout)


def contents():
    """Return a digest of each thing in this process's installation, by a name that says what it is."""
    from django.apps import apps
    from django.db import connection

    from projects.encryption import decrypt, encrypted_fields

    models = {model._meta.db_table: model for model in apps.get_models(include_auto_created=True)}
    found = {}
    for table in set(connection.introspection.table_names()) - OF_THE_MOMENT - {"django_migrations"}:
        for row in models[table]._base_manager.values():
            found[f"{table} {row[models[table]._meta.pk.attname]}"] = _digest(row)
    for field in encrypted_fields():
        for pk, stored in field.model._base_manager.exclude(**{field.name: ""}).values_list("pk", field.name):
            found[f"secret {field} {pk}"] = _digest(decrypt(stored))
    return found | dict(_files(""))


def differences(one, other):
    return [
        f"{name} {'differs' if name in one and name in other else 'is missing' if name in one else 'is new'}"
        for name in sorted(one.keys() | other.keys())
        if one.get(name) != other.get(name)
    ]


def _files(folder):
    from django.core.files.storage import default_storage

    try:
        folders, files = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    for name in files:
        with default_storage.open(folder + name) as file:
            yield f"artifact {folder}{name}", hashlib.sha256(file.read()).hexdigest()
    for name in folders:
        yield from _files(f"{folder}{name}/")


def _digest(value):
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:16]


if __name__ == "__main__":
    import django

    django.setup()
    json.dump(contents(), sys.stdout)
