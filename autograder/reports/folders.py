"""Students' ids as names of files and folders, on any system."""

import re
import unicodedata
from hashlib import sha256

PLAIN = re.compile(r"\w([\w.@+ ,'-]{0,58}[\w-])?")
WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(\..*)?", re.IGNORECASE)


def file_name(student: str) -> str:
    """The id itself if that is safe. If not, its letters and a digest, so that no two ids share a name."""
    safe = PLAIN.fullmatch(student) and not WINDOWS_DEVICE.fullmatch(student)
    if safe and unicodedata.is_normalized("NFC", student):
        return student
    letters = re.sub(r"[^A-Za-z0-9]+", "_", student)[:30]
    return f"{letters}~{sha256(student.encode()).hexdigest()[:10]}"
