import sys
from pathlib import Path

import pytest
from django.core.management import call_command

from recordings.models import Recording

OPENED = 'def test_example(page):\n    page.goto("http://127.0.0.1:1/cart")\n'
CLICKED = OPENED + '    page.get_by_text("Pay").click()\n'


@pytest.fixture
def pacts_record(transactional_db, capsys, tmp_path, monkeypatch):
    """Return the exit status and all that was said. With `script`, that is what the recorder writes."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PWTEST_CLI_HEADLESS", "1")

    def pacts_record(*options, script=None, url="127.0.0.1:1/cart"):
        if script is not None:
            monkeypatch.setattr("pacts_web.management.commands.record.record", lambda *_: (script.encode(), ""))
        try:
            call_command("record", url, *options)
        except SystemExit as stop:
            return stop.code, "".join(capsys.readouterr())
        return 0, "".join(capsys.readouterr())

    return pacts_record


def names():
    return sorted(Recording.unscoped.values_list("name", flat=True))


def test_a_second_recording_of_a_page_gets_a_name_of_its_own(pacts_record):
    assert [pacts_record(script=CLICKED)[0] for _ in range(2)] == [0, 0]
    assert names() == ["cart.py", "cart_2.py"]


def test_a_name_or_a_file_is_replaced_only_on_request(pacts_record):
    longer = CLICKED + "    page.reload()\n"
    assert pacts_record("--output", "pay.py", script=CLICKED)[0] == 0
    assert "already exists" in pacts_record("--output", "pay.py", "--name", "other", script=longer)[1]
    assert "already has a recording" in pacts_record("--name", "pay", script=longer)[1]
    assert Path("pay.py").read_text() == CLICKED
    assert "3 actions" in pacts_record("--output", "pay.py", "--replace", script=longer)[1]
    assert (names(), Path("pay.py").read_text()) == (["pay.py"], longer)


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems always have a display.")
def test_no_display_is_explained(pacts_record, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "PWTEST_CLI_HEADLESS"):
        monkeypatch.delenv(name, raising=False)
    status, said = pacts_record()
    assert (status, "no display" in said) == (2, True)


def test_the_real_recorder_opens_the_page_and_an_idle_session_imports_nothing(pacts_record, site, monkeypatch):
    monkeypatch.setenv("PWTEST_CLI_IS_UNDER_TEST", "1")
    monkeypatch.setenv("PWTEST_CLI_EXIT_AFTER_TIMEOUT", "1")
    site.serve("/", """<script>navigator.sendBeacon("/effect", "opened")</script>""")
    status, said = pacts_record("--output", "idle.py", url=site.url)
    assert (status, "Nothing was recorded" in said, site.effects) == (2, True, ["opened"])
    assert (names(), Path("idle.py").exists()) == ([], False)
