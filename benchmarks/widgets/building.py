"""Installs a folder's npm packages and builds its pages, in a cache that git ignores."""

import hashlib
import shutil
import subprocess
from pathlib import Path

from filelock import FileLock

SOURCES = Path(__file__).parent / "pages"
CACHE = Path(__file__).parents[2] / ".cache" / "widgets"
INSTALL = ("install", "--ignore-scripts", "--legacy-peer-deps", "--no-package-lock", "--no-audit", "--no-fund")


def build(name: str) -> Path:
    """Return the folder to serve. Each stage runs only when what it reads has changed."""
    source, folder = SOURCES / name, CACHE / name
    if not (source / "package.json").exists():
        return source
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / ".lock"):
        shutil.copytree(source, folder, dirs_exist_ok=True)
        _npm(folder, [source / "package.json"], *INSTALL, "--prefer-offline")
        _npm(folder, sorted(path for path in source.rglob("*") if path.is_file()), "run", "build", "--if-present")
    return folder


def _npm(folder: Path, inputs: list[Path], *arguments: str) -> None:
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in inputs)).hexdigest()
    stamp = folder / f".{arguments[0]}"
    if stamp.exists() and stamp.read_text() == digest:
        return
    done = subprocess.run([shutil.which("npm") or "npm", *arguments], cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"npm {arguments[0]} failed in {folder}:\n{done.stdout}{done.stderr}")
    stamp.write_text(digest)
