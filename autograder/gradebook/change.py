"""Adding rows inside one transaction."""

import hashlib
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import wraps
from datetime import UTC, datetime
from itertools import islice
from typing import NamedTuple, ParamSpec, TypeVar

from sqlalchemy import Connection, Table, func, insert, select

from autograder.errors import AutograderError
from autograder.gradebook import tables

T = TypeVar("T")
P = ParamSpec("P")
CHUNK = 500
RETRIES = 3


class OvertakenError(AutograderError):
    """Another command changed what this one had read."""


def retried(action: Callable[P, T]) -> Callable[P, T]:
    """For work that reads, computes without the lock, then writes: if overtaken, it starts again."""

    @wraps(action)
    def run(*args: P.args, **kwargs: P.kwargs) -> T:
        for _ in range(RETRIES):
            with suppress(OvertakenError):
                return action(*args, **kwargs)
        return action(*args, **kwargs)

    return run


class Blob(NamedTuple):
    sha256: str
    data: bytes

    @classmethod
    def of(cls, plain: bytes) -> "Blob":
        return cls(hashlib.sha256(plain).hexdigest(), zlib.compress(plain, 1))


class Change:
    def __init__(self, db: Connection, kind: str, work: str, by: str) -> None:
        self.db = db
        self.event = last_row(db, tables.event) + 1
        at = datetime.now(UTC).isoformat(timespec="seconds")
        db.execute(insert(tables.event), {"n": self.event, "kind": kind, "work": work, "by": by, "at": at})

    def add(self, table: Table, **row: object) -> int:
        added = self.db.execute(insert(table), row | {"event": self.event})
        return int(added.lastrowid)

    def add_all(self, table: Table, rows: Iterable[Mapping[str, object]]) -> None:
        for chunk in chunks(rows):
            self.db.execute(insert(table).values(event=self.event), chunk)

    def add_blob(self, blob: Blob) -> str:
        self.db.execute(insert(tables.blob).prefix_with("OR IGNORE"), blob._asdict())
        return blob.sha256

    def require_none_since(self, seen: int, kinds: Iterable[str], work: str | None = None) -> None:
        """Give up if an event of these kinds came after event `seen`, on which the work so far was based."""
        event = tables.event.c
        later = select(event.kind).where(event.n > seen, event.n < self.event, event.kind.in_(list(kinds)))
        if kind := self.db.scalar(later if work is None else later.where(event.work == work)):
            raise OvertakenError(
                f"Another command ({kind}) changed the gradebook while this one ran. "
                "Nothing was changed: run this again."
            )


def last_row(db: Connection, table: Table) -> int:
    return db.scalar(select(func.max(table.c.n))) or 0


def read_blob(db: Connection, sha256: str) -> bytes:
    packed = db.execute(select(tables.blob.c.data).where(tables.blob.c.sha256 == sha256)).scalar_one()
    try:
        return zlib.decompress(packed)
    except zlib.error as error:
        raise AutograderError("The gradebook is damaged. Restore it from a backup.") from error


def chunks(items: Iterable[T]) -> Iterator[list[T]]:
    remaining = iter(items)
    while chunk := list(islice(remaining, CHUNK)):
        yield chunk
