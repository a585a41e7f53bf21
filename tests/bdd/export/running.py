"""Writes a suite, and runs it as its user would."""

import ast
import os
import subprocess
import sys

from bdd.export.folders import write_suite
from bdd.export.frameworks import Framework
from bdd.export.suite import build_suite

OF_PACTS = {"bdd", "engine", "components", "projects", "recordings", "django", "pydantic"}


def export(project, folder, framework="pytest", secrets_for="", **options):
    return write_suite(build_suite(project, Framework(framework), secrets_for=secrets_for), folder, **options)


def texts(project, framework="pytest"):
    return {path: data.decode() for path, data in build_suite(project, Framework(framework)).files.items()}


def run_in(folder, *command, **variables):
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "PYTEST", "DJANGO"))
    }
    environment |= {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_PLUGINS": "pytest_bdd.plugin", **variables}
    done = subprocess.run([sys.executable, "-m", *command], cwd=folder, env=environment, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def imports_from_pacts(folder):
    nodes = [node for file in folder.rglob("*.py") for node in ast.walk(ast.parse(file.read_bytes()))]
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    return {module for module in modules if module.partition(".")[0] in OF_PACTS}
