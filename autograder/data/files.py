"""Bytes and text from users' files, within stated limits."""

import io
import zipfile
from pathlib import Path

from charset_normalizer import from_bytes

from autograder.errors import AutograderError

MEGABYTE = 2**20
MAX_FILE_BYTES = 200 * MEGABYTE
MAX_UNPACKED_BYTES = 500 * MEGABYTE
MAX_ZIP_ENTRIES = 50_000
MAX_ZIP_RATIO = 200


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        if path.stat().st_size > limit:
            raise AutograderError(
                f"{path} is over the limit of {limit // MEGABYTE} MB. Is it the right file?"
            )
        return path.read_bytes()
    except OSError as error:
        raise AutograderError(f"Cannot read {path}: {error.strerror}. Check the name and folder.") from error


def decode(data: bytes, name: str) -> str:
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if best is None:
        raise AutograderError(f"{name} cannot be read as text. Save it as UTF-8 text, CSV or xlsx.")
    return str(best)


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def unpacking_limit(size: int) -> int:
    return min(MAX_UNPACKED_BYTES, max(MAX_ZIP_RATIO * size, 10 * MEGABYTE))


def open_zip(data: bytes, name: str) -> zipfile.ZipFile:
    """A zip (or xlsx, or docx) in memory, refused if it would unpack to more than real work does."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise AutograderError(f"{name} is damaged ({error}). Download or save it again.") from error
    entries = archive.infolist()
    unpacked = sum(entry.file_size for entry in entries)
    if len(entries) > MAX_ZIP_ENTRIES:
        raise AutograderError(f"{name} holds over {MAX_ZIP_ENTRIES:,} files, the limit. Split it.")
    if any(entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in entries):
        # The other methods cannot be unpacked a bounded piece at a time.
        raise AutograderError(f"{name} is compressed in an unusual way. Unpack it first.")
    if unpacked > unpacking_limit(len(data)):
        raise AutograderError(
            f"{name} unpacks to {unpacked // MEGABYTE:,} MB. The limit is {MAX_UNPACKED_BYTES // MEGABYTE} MB, "
            f"and {MAX_ZIP_RATIO} times the file's own size. Take out the large files."
        )
    return archive
