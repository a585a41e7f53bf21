"""Opens a zip in memory. It is checked whole before any member is used, and nothing of it is written to disk."""

import re
import stat
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from recordings.entries import Entry, ignored_part
from recordings.formats.parsed import Unreadable

MB = 2**20
MAX_BYTES = 100 * MB
MAX_UNPACKED_BYTES = 250 * MB
MAX_MEMBERS = 10_000
MAX_RATIO = 200
"""Held only beyond a megabyte, since a small file may well be one line over and over."""
MAX_PATH_LENGTH = 1_000

DIRECTORY_RECORD = b"PK\x01\x02"
ENCRYPTED, UTF8_NAME = 0x1, 0x800
DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)


def is_archive(entry: Entry) -> bool:
    return entry.path.suffix.lower() == ".zip"


def members_of(entry: Entry) -> list[Entry]:
    """Raise `Unreadable` if any of the zip is unsafe or damaged."""
    data = entry.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise _refusal(f"is too large: the limit is {MAX_BYTES // MB} MB")
    # Listing the members is itself slow when there are millions, so their records are counted first.
    if data.count(DIRECTORY_RECORD) > MAX_MEMBERS:
        raise _refusal(f"has too many members: the limit is {MAX_MEMBERS:,} files and folders")
    try:
        archive = ZipFile(BytesIO(data))
        _check_size(sum(info.file_size for info in archive.infolist()), len(data))
        return list(_members(archive, entry))
    except DAMAGE:
        raise Unreadable(1, "The file is not a zip, or it is damaged.") from None


def _members(archive: ZipFile, outer: Entry) -> Iterator[Entry]:
    for info in archive.infolist():
        path = _path(info)
        if info.filename.endswith(("/", "\\")) or not path.parts:
            continue
        if not ignored_part(path):
            _check_member(archive, info)
        yield Entry(
            outer.path / path, partial(_read, archive, info), inner=path, is_packed=True, absolute=outer.place / path
        )


def _path(info: ZipInfo) -> PurePosixPath:
    name = info.filename
    if not info.flag_bits & UTF8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so.
            name = name.encode("cp437").decode()
    if len(name) > MAX_PATH_LENGTH:
        raise _refusal(f"holds a path that is too long: the limit is {MAX_PATH_LENGTH:,} characters")
    path = PurePosixPath(name.replace("\\", "/"))
    if path.is_absolute() or ".." in path.parts or re.match(r"[A-Za-z]:", name):
        raise _refusal("holds a path that leaves the archive. Every path must be relative, with no `..` in it")
    return path


def _check_member(archive: ZipFile, info: ZipInfo) -> None:
    if stat.S_ISLNK(info.external_attr >> 16):
        raise _refusal("holds a link. It may hold only plain files and folders")
    if info.flag_bits & ENCRYPTED:
        raise _refusal("is encrypted. Make it again without a password")
    # Python can unpack only these a little at a time.
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise _refusal("uses an unusual compression. Make it again with the usual one, Deflate")
    _check_size(info.file_size, info.compress_size)
    try:
        with archive.open(info) as member:
            while member.read(MB):
                pass
    except DAMAGE:
        raise _refusal("is damaged, or a member is larger than it declares: the limit is its declared size") from None


def _check_size(unpacked: int, packed: int) -> None:
    if unpacked > MAX_UNPACKED_BYTES:
        raise _refusal(f"unpacks to too much: the limit is {MAX_UNPACKED_BYTES // MB} MB")
    if unpacked > max(MB, packed * MAX_RATIO):
        raise _refusal(f"is compressed too tightly to be real files: the limit is {MAX_RATIO} to 1")


def _read(archive: ZipFile, info: ZipInfo, limit: int) -> bytes:
    with archive.open(info) as member:
        return member.read(limit)


def _refusal(reason: str) -> Unreadable:
    return Unreadable(1, f"The zip {reason}.")
