"""The cells of a CSV, TSV, space-separated or xlsx file, all as text."""

import csv
import io
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from statistics import median_low
from typing import NamedTuple

from autograder.data.files import decode, is_zip, open_zip
from autograder.errors import AutograderError

MAX_ROWS = 1_000_000
MAX_COLUMNS = 5_000
MAX_CELLS = 20_000_000
MAX_CELL_LENGTH = 1_000_000
ROWS_SURVEYED = 40
MOST_SHARED = 500_000
OLD_EXCEL = b"\xd0\xcf\x11\xe0"

csv.field_size_limit(MAX_CELL_LENGTH)


class Row(NamedTuple):
    line: int
    cells: list[str]
    """Trimmed, and without the empty cells at the row's end."""
    width: int = 0
    """How many cells were written, those empty ones included."""

    def cell(self, index: int | None) -> str:
        return self.cells[index] if index is not None and index < len(self.cells) else ""


@dataclass(frozen=True)
class Grid:
    name: str
    rows: list[Row]
    """Every row that is not empty, titles and header included."""
    separator: str | None
    """None for a workbook."""

    def header_index(self) -> int:
        """Where the header is, for a table whose column names are unknown: titles above it are narrower."""
        top = self.rows[:ROWS_SURVEYED]
        usual = median_low(len(row.cells) for row in top[len(top) // 2 :])
        return next(index for index, row in enumerate(top) if len(row.cells) >= usual)


def read_grid(data: bytes, name: str, *, spaces: bool = False) -> Grid:
    """Read a table by its bytes, whatever its extension. With `spaces`, they may separate cells too."""
    if data.startswith(OLD_EXCEL):
        raise AutograderError(f"{name} is an old or password-protected Excel file. Save it as xlsx or CSV.")
    if is_zip(data):
        separator = None
        rows = _within_limits(_filled(_workbook_rows(data, name)), name)
    else:
        text = decode(data, name)
        separator = _separator(text, "\t;,| " if spaces else "\t;,|")
        try:
            rows = _within_limits(_filled(_text_rows(text, separator)), name)
        except csv.Error as error:
            raise AutograderError(f"{name} cannot be read as a table: {error}.") from error
    if not rows:
        raise AutograderError(f"{name} is empty. Is it the right file?")
    return Grid(name, rows, separator)


def _separator(text: str, candidates: str) -> str:
    """The one that splits the most rows, and splits them most evenly. Ties go to the first."""
    opening = text[: 2**18]

    def evenness(separator: str) -> tuple[float, float]:
        widths = []
        try:
            for _, cells in islice(_text_rows(opening, separator), 10 * ROWS_SURVEYED):
                if any(map(str.strip, cells)):
                    widths.append(len(cells))
        except csv.Error:
            pass  # The rows before the fault still count; reading the whole file will report it.
        split = Counter(width for width in widths if width > 1)
        share = split.total() / len(widths) if split else 0
        even = max(split.values()) / len(widths) if split else 0
        # Spaces split titles and free text too, so they must split evenly to count at all.
        return (even if separator == " " else share, even)

    scores = {separator: evenness(separator) for separator in candidates}
    best = max(candidates, key=scores.__getitem__)
    return best if scores[best][0] >= 0.4 else "\t"


def _text_rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    ended = False

    def lines() -> Iterator[str]:
        nonlocal ended
        if separator == " ":
            yield from map(str.strip, text.splitlines())
        else:  # StringIO would hold four bytes a character.
            yield from io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8", newline="")
        ended = True

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
    line = 1
    for cells in reader:
        if ended:  # Otherwise every later row would vanish into this one cell.
            raise csv.Error(f'a quotation mark (") on line {line} is never closed. Remove it')
        yield line, cells
        line = reader.line_num + 1


def _workbook_rows(data: bytes, name: str) -> Iterator[tuple[int, list[str]]]:
    """The rows of the first visible sheet that holds a table."""
    import openpyxl  # Slow to import, and most files are text.

    open_zip(data, name)
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in sheets:
            sheet.reset_dimensions()  # type: ignore[attr-defined]  # Some programs state them wrongly.
        tables = (sheet for sheet in sheets if _has_columns(sheet.iter_rows(values_only=True)))
        for line, values in enumerate(next(tables, sheets[0]).iter_rows(values_only=True), start=1):
            yield line, [_as_text(value) for value in values]
    except Exception as error:  # openpyxl raises a dozen unrelated types on a damaged file.
        raise AutograderError(f"{name} is not a readable xlsx workbook. Save it as xlsx or CSV.") from error


def _has_columns(rows: Iterable[tuple[object, ...]]) -> bool:
    return any(sum(value is not None for value in row) > 1 for row in islice(rows, ROWS_SURVEYED))


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return "" if value is None else str(value)


def _filled(rows: Iterable[tuple[int, list[str]]]) -> Iterator[Row]:
    shared: dict[
        str, str
    ] = {}  # Most cells repeat an earlier one; keeping one copy saves most of the memory.
    for line, raw in rows:
        if len(shared) > MOST_SHARED:
            shared.clear()
        cells = list(map(str.strip, raw))
        cells = list(map(shared.setdefault, cells, cells))
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(line, cells, len(raw))


def _within_limits(rows: Iterable[Row], name: str) -> list[Row]:
    kept: list[Row] = []
    cells = 0
    for row in rows:
        kept.append(row)
        cells += len(row.cells)
        if len(row.cells) > MAX_COLUMNS or len(kept) > MAX_ROWS or cells > MAX_CELLS:
            raise AutograderError(
                f"{name}, line {row.line}: a table may have at most {MAX_ROWS:,} rows, "
                f"{MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells. Split the file."
            )
    return kept
