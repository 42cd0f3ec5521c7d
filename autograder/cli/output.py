"""Results to stdout; messages and progress to stderr."""

import codecs
import io
import json
import re
import shutil
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

import click

T = TypeVar("T")
LONG_WORK = 200
CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
SPELLED = {"≠": "!=", "≤": "<=", "≥": ">=", "−": "-", "×": "x", "→": "->", "±": "+/-", "…": "..."}


def prepare_console() -> None:
    """On a console without Unicode, write `beta != 0` rather than fail."""
    codecs.register_error("spell", _spell)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="spell")


def _spell(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    name = unicodedata.name(character, "")
    plain = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    greek = name.split()[-1].lower() if name.startswith("GREEK") else ""
    return SPELLED.get(character) or greek or plain or "?", error.start + 1


def show(text: str = "") -> None:
    # A student's answer must not be able to steer the instructor's terminal.
    click.echo(CONTROLS.sub(" ", text))


def say(message: str) -> None:
    click.echo(CONTROLS.sub(" ", message), err=True)


def show_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2, default=str))


def show_table(header: Sequence[str], rows: Iterable[Sequence[object]], *, wrap: bool = False) -> None:
    """With `wrap`, the last column folds to fit the terminal."""
    from textwrap import fill

    from tabulate import tabulate

    cells = [["" if cell is None else str(cell) for cell in row] for row in rows]
    if wrap and cells:
        taken = sum(
            max(len(name) + 2, *(len(row[i]) for row in cells)) + 2 for i, name in enumerate(header[:-1])
        )
        room = max(shutil.get_terminal_size((120, 24)).columns - taken, 40)
        cells = [[*row[:-1], fill(row[-1], room)] for row in cells]
    show(tabulate(cells, header, disable_numparse=True))


def progress(items: Sequence[T], label: str) -> Iterator[T]:
    hidden = len(items) < LONG_WORK or not sys.stderr.isatty()
    steps = max(len(items) // 200, 1)
    with click.progressbar(items, label=label, file=sys.stderr, hidden=hidden, update_min_steps=steps) as bar:
        yield from bar
