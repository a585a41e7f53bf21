import json

import pytest
from django.core.management import call_command

from operations.backups import making
from tests.operations.places import folders


@pytest.fixture(autouse=True)
def small_reserve(monkeypatch):
    """The tests must not depend on how full this machine's disk is."""
    monkeypatch.setattr(making, "RESERVE", 0)


@pytest.fixture
def home(settings, tmp_path):
    """Keep artifacts and backups apart from those of other tests, whose projects had the same ids."""
    for name, value in folders(tmp_path).items():
        setattr(settings, name, value)
    return tmp_path


@pytest.fixture
def pacts(capsys, monkeypatch):
    """Run a command in this process, check its exit status, and return what it printed."""
    monkeypatch.setattr("signal.signal", lambda *_: None)

    def pacts(*arguments, status=0):
        capsys.readouterr()
        try:
            call_command(*map(str, arguments))
            ended = 0
        except SystemExit as stop:
            ended = stop.code
        out, err = capsys.readouterr()
        assert ended == status, out + err
        return json.loads(out) if "--json" in arguments else out + err

    return pacts
