"""Recognise a download by its contents, and read the answers or the students in it."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from autograder.data.files import is_zip, read_bytes
from autograder.data.grid import ROWS_SURVEYED, Grid, read_grid
from autograder.errors import AutograderError, listing
from autograder.exercise.answers import PartNames
from autograder.lms import blackboard, brightspace, canvas, forms, moodle, plain
from autograder.lms.cells import brief
from autograder.lms.collect import collect
from autograder.lms.documents import KNITTED, PAGES, SCRIPTS
from autograder.lms.entries import File, folder_files, zip_files
from autograder.lms.gradebooks import Export
from autograder.lms.quiz import Quiz
from autograder.lms.records import Batch, Identity, Roster, Skipped
from autograder.lms.submissions import read_loose_file, read_online_text, read_submissions
from autograder.lms.table import Table, find_header, names_someone, place
from autograder.lms.tags import tagged_parts

T = TypeVar("T")
Formats = dict[Callable[[list[str]], bool], Callable[[Table], T]]

QUIZZES: Formats[Quiz] = {
    canvas.is_classic: canvas.read_classic,
    canvas.is_new_quiz: canvas.read_new_quiz,
    moodle.is_responses: moodle.read_responses,
    brightspace.is_attempt_details: brightspace.read_attempt_details,
    blackboard.is_wide: blackboard.read_wide,
    blackboard.is_long: blackboard.read_long,
    forms.is_microsoft: forms.read_microsoft,
    forms.is_google: forms.read_google,
}
GRADEBOOKS: Formats[Export] = {
    canvas.is_gradebook: canvas.read_gradebook,
    moodle.is_worksheet: moodle.read_worksheet,
    moodle.is_gradebook: moodle.read_gradebook,
    blackboard.is_gradebook: blackboard.read_gradebook,
    brightspace.is_gradebook: brightspace.read_gradebook,
}
SUBMISSIONS = "For an assignment, download all its submissions as a zip."
WRONG_REPORTS: dict[Callable[[list[str]], bool], tuple[str, str]] = {
    canvas.is_item_analysis: ("Canvas's Item Analysis", canvas.DOWNLOAD),
    canvas.is_gradebook: ("Canvas's gradebook", canvas.DOWNLOAD),
    moodle.is_grades_report: ("Moodle's Grades report", moodle.DOWNLOAD),
    moodle.is_worksheet: ("Moodle's grading worksheet", moodle.DOWNLOAD),
    moodle.is_gradebook: ("Moodle's gradebook", moodle.DOWNLOAD),
    blackboard.is_gradebook: ("Blackboard's Grade Center", blackboard.DOWNLOAD),
    brightspace.is_gradebook: ("Brightspace's gradebook", brightspace.DOWNLOAD),
}
DOCUMENTS = KNITTED | PAGES | SCRIPTS | {".docx", ".ipynb", ".json", ".md"}


def read_answers(
    path: Path, names: PartNames, mapping: Path | None = None, dates: str | None = None
) -> Batch:
    """Read any export, plain table, zip or folder. `dates` is one of DATE_ORDERS."""
    name = str(path)
    if path.is_dir():
        files = folder_files(path)
        return read_submissions(files, str(path.resolve()), sum(file.size for file in files), names, dates)
    data = read_bytes(path)
    loose = File(path.name, len(data), lambda: data)
    if path.suffix.lower() in DOCUMENTS:
        return read_loose_file(loose, name, names)
    if is_zip(data) and not _is_office(files := zip_files(data, name)):
        grid = _zipped_table(files, name, names)
        if grid is None:
            return read_submissions(files, name, len(data), names, dates)
    else:
        grid = read_grid(data, name)
    quiz = _recognise(grid, QUIZZES)
    if quiz is None:
        if worksheet := _recognise(grid, {moodle.has_online_text: moodle.read_worksheet}):
            return read_online_text(worksheet, names, dates)
        if _is_answer_sheet(grid, names):
            return read_loose_file(loose, name, names)
        quiz = plain.read_table(_plain_table(grid, names))
    return collect(quiz, names, name, mapping, dates)


def _recognise(grid: Grid, formats: Formats[T]) -> T | None:
    for is_header, read in formats.items():
        if table := find_header(grid, is_header):
            return read(table)
    return None


def _is_office(files: list[File]) -> bool:
    return any(file.path in ("[Content_Types].xml", "mimetype") for file in files)


def _zipped_table(files: list[File], name: str, names: PartNames) -> Grid | None:
    """Google Forms zips its one CSV file, and so do people."""
    real = [file for file in files if not file.is_clutter]
    if len(real) != 1 or not real[0].path.lower().endswith((".csv", ".tsv", ".xlsx", ".xls")):
        return None
    try:
        grid = read_grid(real[0].read(), name)
    except AutograderError:
        return None  # Then it is one student's file, and goes to review.
    headed = any(names_someone(row.cells) or forms.is_google(row.cells) for row in grid.rows[:ROWS_SURVEYED])
    return grid if headed and not _is_answer_sheet(grid, names) else None


def _is_answer_sheet(grid: Grid, names: PartNames) -> bool:
    """One student's answers: the parts run down the page, with one value each."""
    top = grid.rows[: 10 * ROWS_SURVEYED]
    down = [row for row in top if names.find(re.split("[:=]", row.cells[0])[0].strip())]
    across = any(names.find(cell) for row in top[:ROWS_SURVEYED] for cell in row.cells[1:])
    tabular = not any(re.search("[:=]", row.cells[0]) for row in down)
    return (
        bool(down) and not across and not (tabular and (len(down) < 2 or max(len(r.cells) for r in down) > 2))
    )


def _plain_table(grid: Grid, names: PartNames) -> Table:
    def holds_parts(header: list[str]) -> bool:
        return any(tagged_parts(cell, names) for cell in header)

    if table := find_header(grid, lambda header: holds_parts(header) and names_someone(header)):
        return table
    for is_report, (report, advice) in WRONG_REPORTS.items():
        if any(is_report(row.cells) for row in grid.rows[:ROWS_SURVEYED]):
            raise AutograderError(f"{grid.name} is {report}, which holds no answers. {advice} {SUBMISSIONS}")
    return (
        find_header(grid, lambda header: len(header) > 1 and holds_parts(header))
        or _table_of_people(grid)
        or Table(grid, grid.header_index())
    )


def _table_of_people(grid: Grid) -> Table | None:
    """A title such as `Name,STAT 201` is narrower than the header."""
    width = len(grid.rows[grid.header_index()].cells)
    wide = find_header(grid, lambda header: len(header) >= width and names_someone(header))
    return wide or find_header(grid, names_someone)


def read_export(path: Path) -> Export | None:
    return _recognise(read_grid(read_bytes(path), str(path)), GRADEBOOKS)


def read_roster(path: Path) -> Roster:
    grid = read_grid(read_bytes(path), str(path))
    export = _recognise(grid, GRADEBOOKS)
    if export is None and (quiz := _recognise(grid, QUIZZES)):  # Its columns do not mean what they say.
        people = [response.who for response in quiz.responses if response.who != Identity()]
        if people:
            return Roster(quiz.format, list(dict.fromkeys(people)), quiz.skipped)
    if export is None and (table := _table_of_people(grid)):
        export = plain.read_roster(table)
    if export is None:
        headings = listing(f"'{brief(cell)}'" for cell in grid.rows[grid.header_index()].cells)
        raise AutograderError(
            f"{path}: No column says who the students are (found {headings}). Give your LMS's gradebook "
            "export, or a table with the columns student, name and email."
        )
    students, skipped = [], export.table.skipped
    for who, row, test_student in export.entries:
        if test_student or who == Identity():
            skipped.append(
                Skipped(place(row), "it is the test student" if test_student else "it names nobody")
            )
        else:
            students.append(who)
    return Roster(export.format, students, skipped)
