"""Exporting into a folder that holds other things."""

import json
from dataclasses import replace

import pytest

from bdd.export.folders import MANIFEST, write_suite
from bdd.export.frameworks import Framework
from bdd.export.runtime.settings import read_dotenv
from bdd.export.suite import Suite
from projects.errors import Refused

FILES = {
    "README.md": b"ours\n",
    ".gitignore": b".env\n",
    "pages/a.py": b"a = 1\n",
    "old/b.py": b"b = 1\n",
    "old/c.py": b"c = 1\n",
}
FIRST = Suite(Framework.PYTEST, FILES, {}, [], 1, [], False)
SECOND = replace(FIRST, files={"README.md": b"ours\n", ".gitignore": b".env\n", "pages/a.py": b"a = 2\n"})


def held(folder):
    return {
        str(path.relative_to(folder)): path.read_text()
        for path in folder.rglob("*")
        if path.is_file() and path.name != MANIFEST
    }


def test_a_persons_files_are_kept_or_added_to(tmp_path):
    for name, text in {
        "README.md": "mine",
        ".gitignore": "# .env\nbuild",
        "notes.txt": "mine",
        ".env": "MINE=1\nKEY=old",
    }.items():
        (tmp_path / name).write_text(text)

    for _ in range(2):
        assert write_suite(replace(SECOND, secrets={"KEY": "new"}), tmp_path).kept == ["README.md"]

    assert held(tmp_path) == {
        **{"README.md": "mine", "notes.txt": "mine", "pages/a.py": "a = 2\n"},
        **{".gitignore": "# .env\nbuild\n.env\n", ".env": 'MINE=1\nKEY=old\nKEY="new"\n'},
    }
    assert read_dotenv((tmp_path / ".env").read_bytes())["KEY"] == "new"


def test_a_new_export_replaces_and_removes_only_what_is_still_its_own(tmp_path):
    write_suite(FIRST, tmp_path)
    (tmp_path / "old/c.py").write_text("mine")
    (tmp_path / "pages/a.py").write_bytes(b"a = 1\r\n")

    assert write_suite(SECOND, tmp_path).kept == ["old/c.py"]
    assert held(tmp_path) == {
        "README.md": "ours\n",
        ".gitignore": ".env\n",
        "pages/a.py": "a = 2\n",
        "old/c.py": "mine",
    }


def test_an_edit_stands_until_it_is_in_the_way_and_is_then_only_set_aside(tmp_path):
    write_suite(FIRST, tmp_path)
    (tmp_path / "pages/a.py").write_text("mine")
    (tmp_path / "pages/a.py.orig").write_text("mine too")
    assert write_suite(FIRST, tmp_path).kept == ["pages/a.py"]
    before = held(tmp_path)

    with pytest.raises(Refused, match=r"not its own: pages/a\.py"):
        write_suite(SECOND, tmp_path)
    assert held(tmp_path) == before

    assert write_suite(SECOND, tmp_path, force=True).set_aside == {"pages/a.py": "a.py.orig1"}
    assert [held(tmp_path)[f"pages/a.py{end}"] for end in ("", ".orig", ".orig1")] == ["a = 2\n", "mine too", "mine"]


def test_nothing_outside_the_folder_is_touched(tmp_path):
    outside, folder = tmp_path / "outside", tmp_path / "suite"
    write_suite(FIRST, outside)
    write_suite(SECOND, folder)
    digest = json.loads((outside / MANIFEST).read_text())["old/b.py"]
    (folder / MANIFEST).write_text(json.dumps({"../outside/old/b.py": digest, str(outside / "old/b.py"): digest}))

    write_suite(SECOND, folder)
    (folder / "old").symlink_to(outside / "old")
    with pytest.raises(Refused, match="symbolic link"):
        write_suite(FIRST, folder)
    with pytest.raises(Refused, match="same name"):
        write_suite(FIRST, outside / "README.md")
    assert (outside / "old/b.py").exists()


def test_secrets_are_for_their_owner_alone(tmp_path):
    write_suite(replace(FIRST, secrets={"KEY": "x"}), tmp_path)
    assert (tmp_path / ".env").stat().st_mode & 0o077 == 0
