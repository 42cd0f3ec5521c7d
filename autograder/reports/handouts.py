"""What a student is given: the problem, their data and an answer sheet. Never the exercise file."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from autograder.exercise import Variant
from autograder.exercise.text import answer_sheet, sheet_text
from autograder.reports.pages import sheet_page

ANSWER_SHEET = "answers.txt"


def student_files(title: str, variants: Sequence[Variant], whose: str = "") -> dict[str, bytes]:
    sheets = [variant.sheet() for variant in variants]
    data = {f"{variant.exercise.id}.csv": variant.csv() for variant in variants}
    texts = {
        "problem.html": sheet_page(sheets, title, whose),
        "problem.md": "\n\n".join(map(sheet_text, sheets)),
        **{name: text for name, text in data.items() if text},
        ANSWER_SHEET: answer_sheet(sheets),
    }
    return {name: text.encode() for name, text in texts.items()}


def write_files(folder: Path, files: Mapping[str, bytes]) -> bool:
    """Write a student's files, but not over answers. Returns whether there were answers to spare."""
    folder.mkdir(parents=True, exist_ok=True)
    spared = _filled_in(folder / ANSWER_SHEET, files[ANSWER_SHEET])
    for name, data in files.items():
        if not (spared and name == ANSWER_SHEET):
            (folder / name).write_bytes(data)
    return spared


def _filled_in(path: Path, blank: bytes) -> bool:
    return path.exists() and any(line.strip() not in blank for line in path.read_bytes().splitlines())
