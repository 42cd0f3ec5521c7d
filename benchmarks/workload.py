"""A simulated class for the speed figures: a course folder, a roster, and a table of answers."""

import csv
import random
import shutil
from pathlib import Path

from autograder.course import handouts
from autograder.course.course import Course
from autograder.simulation.students import simulated_answers

SHARED = Path(__file__).resolve().parents[2] / "shared"
SLIP_RATE = 0.215
"""A fifth of the answers then lose points, and more follow through from those."""


def write_course(folder: Path, students: int) -> None:
    shutil.copy(SHARED / "benchmark" / "workload.yaml", folder)
    shutil.copy(SHARED / "data" / "ames.csv", folder)
    rows = (f"s{number:06},Student {number}\n" for number in range(students))
    (folder / "roster.csv").write_text("student,name\n" + "".join(rows), encoding="utf-8")


def write_answers(folder: Path) -> None:
    """After the handout."""
    course = Course.open(start=folder)
    work, rng = course.work(str(folder / "workload.yaml")), random.Random(1)
    with (folder / "answers.csv").open("w", encoding="utf-8", newline="") as file:
        table = csv.DictWriter(file, ["student", *work.edition().names.names])
        table.writeheader()
        for student, (variant,) in handouts.each_variants(work, sorted(course.students())):
            table.writerow({"student": student, **simulated_answers(variant, rng, SLIP_RATE)})
