"""The files in a zip or a folder, read in memory. No entry's name ever reaches the disk."""

import os
import unicodedata
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from autograder.data.files import MAX_ZIP_ENTRIES, MEGABYTE, open_zip, read_bytes, unpacking_limit
from autograder.errors import AutograderError
from autograder.lms.records import Identity

UTF8_NAME = 0x800
LONGEST_NAME = 1_000
CLUTTER = {"__macosx", "thumbs.db", "desktop.ini"}


class File(NamedTuple):
    path: str
    """With `/` between folders."""
    size: int
    read: Callable[[], bytes]

    @property
    def is_clutter(self) -> bool:
        pieces = self.path.lower().split("/")
        return any(piece.startswith((".", "~$")) or piece in CLUTTER for piece in pieces)


@dataclass(frozen=True)
class Filed:
    """What an entry's name says of it."""

    submission: str
    """The same for all the files of one submission."""
    who: Identity
    name: str
    """The student's own name for the file."""
    time: str = ""
    folder: str = ""
    late: bool = False
    account: str = ""
    """A number that tells namesakes apart, although no roster has it."""
    is_receipt: bool = False
    problem: str = ""


class Allowance:
    """What the documents and zips inside one download may unpack to, all together."""

    def __init__(self, name: str, size: int) -> None:
        self._name = name
        self._limit = self._left = unpacking_limit(size)

    def spend(self, size: int) -> None:
        self._left -= size
        if self._left < 0:
            raise TooLarge(
                f"The files inside {self._name} unpack to over {self._limit // MEGABYTE} MB, the limit for "
                "its size. Take out the largest."
            )


class TooLarge(AutograderError):
    """Stops the whole download, where any other fault only sends one student's file to review."""


def zip_files(data: bytes, name: str) -> list[File]:
    archive = open_zip(data, name)
    named = ((_entry_name(entry), entry) for entry in archive.infolist())
    return [
        File(path, entry.file_size, partial(_unpack, archive, entry))
        for path, entry in named
        if path and not entry.filename.endswith(("/", "\\"))
    ]


def _entry_name(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & UTF8_NAME:  # Many programs write UTF-8 without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    pieces = unicodedata.normalize("NFC", name[-LONGEST_NAME:]).replace("\\", "/").split("/")
    return "/".join(piece for piece in pieces if piece not in ("", ".", ".."))


def _unpack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(entry) as stream:
            return stream.read(entry.file_size + 1)  # The size that was checked, whatever the data holds.
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OSError) as error:
        raise AutograderError("it is damaged or has a password") from error


def folder_files(folder: Path) -> list[File]:
    files = []
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for path in (Path(parent, name) for name in sorted(names)):
            name = path.relative_to(folder).as_posix().encode(errors="replace").decode()
            if path.is_file() and not path.is_symlink():
                file = File(name, path.stat().st_size, partial(read_bytes, path))
            else:
                file = File(name, 0, _refuse_link)
            files.append(file._replace(path=unicodedata.normalize("NFC", name)))
        if len(files) > MAX_ZIP_ENTRIES:
            raise AutograderError(f"{folder} holds over {MAX_ZIP_ENTRIES:,} files, the limit. Split it.")
    return files


def _refuse_link() -> bytes:
    raise AutograderError("it is a link, not a file")
