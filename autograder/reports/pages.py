"""The problem sheet and the worked solution, each as one HTML file that opens anywhere."""

from collections.abc import Sequence

from autograder.exercise.sheet import Sheet, Solution
from autograder.reports.rendering import render


def sheet_page(sheets: Sequence[Sheet], title: str) -> str:
    return render("sheet.html", sheets=sheets, title=title)


def solution_page(solution: Solution) -> str:
    return render("solution.html", solution=solution, title=solution.title)
