"""State files for tests, and the shortest way to write and read one."""

import io
import json
from pathlib import Path

from operations.state.exporting import export_state
from operations.state.importing import check_state, import_state

SAMPLES = Path(__file__).parent / "operations" / "state" / "samples"


def sample(name):
    return json.loads((SAMPLES / f"{name}.json").read_text())


def as_file(document):
    return io.BytesIO(document if isinstance(document, bytes) else json.dumps(document).encode())


def exported(project, **options):
    return json.loads(export_state(project, **options))


def imported(project, document, *, may_use_the_server=False, **options):
    return import_state(
        project, check_state(as_file(document), may_use_the_server=may_use_the_server), "admin", **options
    )


def content(document):
    """Leave out what says which project it is, and the audit log, which an import adds to."""
    return {key: value for key, value in document.items() if key not in ("project_metadata", "audit_log")}


def named(items, name):
    (found,) = (item for item in items if name in item.values())
    return found
