"""Random choices that are alike on every machine: numpy promises no stable stream between versions."""

import hashlib
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from autograder.stats.arrays import Indices

T = TypeVar("T")


def seed_of(*parts: bytes | str) -> bytes:
    """Each part is hashed alone, so that ("ab", "c") and ("a", "bc") differ."""
    raw = (part if isinstance(part, bytes) else part.encode("utf-8", "surrogatepass") for part in parts)
    return b"".join(hashlib.sha256(part).digest() for part in raw)


def draw_rows(seed: bytes, population: int, size: int) -> Indices:
    """`size` different rows, in the table's order: a partial Fisher-Yates shuffle."""
    return np.array(sorted(_first_of_shuffle(seed, population, size)), dtype=np.intp)


def shuffled(seed: bytes, items: Sequence[T]) -> list[T]:
    return [items[index] for index in _first_of_shuffle(seed, len(items), len(items))]


def _first_of_shuffle(seed: bytes, population: int, size: int) -> list[int]:
    words = np.frombuffer(hashlib.shake_256(seed).digest(8 * size), dtype="<u8").tolist()
    moved: dict[int, int] = {}
    chosen = []
    for done, word in enumerate(words):
        pick = done + word % (population - done)
        chosen.append(moved.get(pick, pick))
        moved[pick] = moved.get(done, done)
    return chosen
