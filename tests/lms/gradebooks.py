"""A class as each LMS's gradebook exports it, with an empty 20-point column `Homework 5`."""

from autograder.simulation.canvas import SimulatedStudent, gradebook_export
from tests.lms.downloads import moodle_worksheet
from tests.lms.files import rows_of


def canvas(students):
    simulated = [SimulatedStudent(each.name, each.id, {}, each.time) for each in students]
    header, *rows = rows_of(gradebook_export(simulated, "Homework 5", 20))
    return [header, ["", "", "", "", "", "Manual Posting"], *rows]


def moodle(students):
    items = ["Quiz: Homework 4 (Real)", "Quiz: Homework 5 (Real)", "Course total (Real)"]
    rows = (
        [each.first, each.last, each.id, each.email, "7.00", "-", "7.00", "1802303940"] for each in students
    )
    return [
        ["First name", "Last name", "ID number", "Email address", *items, "Last downloaded from this course"],
        *rows,
    ]


def worksheet(students):
    return moodle_worksheet(students, online_text=False)


def blackboard(students):
    items = ["Total [Total Pts: up to 30 Score] |40", "Homework 5 [Total Pts: 20 Score] |409581"]
    rows = [
        [each.last, each.first, each.username, each.id, "", "Yes", "", "Needs Grading"] for each in students
    ]
    rows.append(["Quill_PreviewUser", "Nora", "nquill_previewuser", "", "", "Yes", "", ""])
    return [
        ["Last Name", "First Name", "Username", "Student ID", "Last Access", "Availability", *items],
        *rows,
    ]


def brightspace(students):
    item = "Homework 5 Points Grade <Numeric MaxPoints:20 Weight:8.33 Category:Homework>"
    rows = [
        [f"#{each.id}", f"#{each.username}", each.last, each.first, each.email, "", "#"] for each in students
    ]
    rows.append(["#", "#demo.1", "Student", "Demo", "", "", "#"])
    return [
        ["OrgDefinedId", "Username", "Last Name", "First Name", "Email", item, "End-of-Line Indicator"],
        *rows,
    ]


EXPORTS = {
    "canvas": canvas,
    "moodle": moodle,
    "moodle-worksheet": worksheet,
    "blackboard": blackboard,
    "brightspace": brightspace,
}
