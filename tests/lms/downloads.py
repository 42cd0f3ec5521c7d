"""A class as each LMS's download button gives it: tables as rows, zips as entries."""

import json
import random
from html import escape

from autograder.simulation.canvas import SimulatedStudent, student_analysis
from tests.lms.files import csv_bytes, docx_bytes, notebook, paragraph, rows_of, xlsx_bytes
from tests.lms.simulated import PARTS

ASKED = {part: f"Report this, to 3 digits. [{part}]" for part in PARTS}
ALL_ASKED = "Fill in: " + " ".join(f"[{part}] _____" for part in PARTS)
MOODLE = [
    "Last name",
    "First name",
    "Email address",
    "Status",
    "Started",
    "Completed",
    "Duration",
    "Grade/5.00",
]
BLACKBOARD = ["Question ID", "Question", "Answer", "Possible Points", "Auto Score", "Manual Score"]
BRIGHTSPACE = [
    *("Org Defined ID", "Username", "FirstName", "LastName", "Attempt #", "Attempt Start", "Attempt End"),
    *("Section #", "Q #", "Q Type", "Q Title", "Q Text", "Bonus?", "Difficulty", "Answer", "Answer Match"),
    *("Score", "Out Of"),
]


def flat(groups):
    return [cell for group in groups for cell in group]


def plain(students):
    return [["student", *PARTS], *([each.id, *each.answers.values()] for each in students)]


def canvas_classic(students):
    simulated = [SimulatedStudent(each.name, each.id, each.answers, each.time) for each in students]
    return rows_of(student_analysis(simulated, dict.fromkeys(PARTS, "Report this,\nto 3 digits.")))


def canvas_blanks(students):
    rows = [
        ["name", "id", "section", "section_id", "submitted", f"18: {ALL_ASKED}", "5.0", "n correct", "score"]
    ]
    for each in students:
        blanks = ",".join(text.replace(",", "\\,") for text in each.answers.values())
        rows.append([each.name, each.lms_id, "A", "4", f"{each.time:%Y-%m-%d %X} UTC", blanks, *"000"])
    return rows


def canvas_new_quiz(students):
    blocks = flat(["ItemID", "ItemType", ASKED[part], "EarnedPoints", "Status"] for part in PARTS[::-1])
    rows = [
        ["Name", "ID", "SISID", "SectionIDs", "Submitted", "ElapsedTime", "Attempt", *blocks, "OverallScore"]
    ]
    for each in students:
        texts = [each.answers[part] for part in PARTS[::-1]]
        blocks = flat(["9", "essay", text and f"<p>{escape(text)}</p>", "0.0", "Graded"] for text in texts)
        time = f"{each.time:%Y-%m-%d %X} UTC"
        rows.append([each.name, each.lms_id, each.id, "4", time, "0:01:00", "1", *blocks, "0.0"])
    return rows


def _moodle_row(each, cells, email=True, state="Finished"):
    time = f"{each.time:%d} February {each.time:%Y  %I:%M} {'AM' if each.time.hour < 12 else 'PM'}"
    guarded = [f"'{cell}" if cell.startswith("-") else cell or "-" for cell in cells]
    return [each.last, each.first, each.email * email, state, time, time, "1 min", state and "0.00", *guarded]


def _moodle_header(count):
    return MOODLE + flat([f"Question {n}", f"Response {n}"] for n in range(1, count + 1))


def moodle_responses(students):
    cells = (flat([ASKED[part], text] for part, text in each.answers.items()) for each in students)
    return [_moodle_header(len(PARTS)), *map(_moodle_row, students, cells)]


def moodle_cloze(students):
    def cloze(each):
        return "; ".join(f"part {n}: {text}" for n, text in enumerate(each.answers.values(), start=1))

    return [_moodle_header(1), *(_moodle_row(each, [ALL_ASKED, cloze(each)]) for each in students)]


def moodle_all_tries(students):
    """Everyone tried the first question twice, and the others once."""
    rows = [_moodle_header(len(PARTS))]
    for each in students:
        final = each.answers[PARTS[0]]
        tries = ({**each.answers, PARTS[0]: final and "999"}, dict.fromkeys(PARTS, "") | {PARTS[0]: final})
        first, last = (flat([ASKED[part], text] for part, text in answers.items()) for answers in tries)
        rows += [_moodle_row(each, first, state=""), _moodle_row(each, last, email=False)]
    return rows


def _html(each):
    return "".join(f"<p>{escape(line)}</p>" for line in each.lines)


def moodle_worksheet(students, online_text=True):
    header = ["Identifier", "Full name", "Email address", "Status", "Grade", "Maximum grade"]
    header += [
        "Grade can be changed",
        "Last modified (submission)",
        "Online text" if online_text else "Marker",
    ]
    rows = [[*header, "Last modified (grade)", "Feedback comments"]]
    for each in students:
        who = [f"Participant {each.participant}", each.name, each.email, "Submitted for grading"]
        time = f"Saturday, {each.time:%d} February {each.time:%Y, %H:%M}"
        rows.append([*who, "", "100.00", "Yes", time, _html(each) * online_text, "-", "See me"])
    return rows


def _blackboard_blocks(each):
    shuffled = random.Random(each.number).sample(PARTS, len(PARTS))
    return [
        [f"Question ID {n}", f"<p>{ASKED[part]}</p>", each.answers[part] or "<Unanswered>", "1", "0", ""]
        for n, part in enumerate(shuffled, start=1)
    ]


def blackboard_wide(students):
    blocks = [f"{heading} {n}" for n in range(1, len(PARTS) + 1) for heading in BLACKBOARD]
    rows = ([each.username, each.last, each.first, *flat(_blackboard_blocks(each))] for each in students)
    return [["Username", "Last Name", "First Name", *blocks], *rows]


def blackboard_long(students):
    rows = (
        [each.username, each.last, each.first, *block]
        for each in students
        for block in _blackboard_blocks(each)
    )
    return [["Username", "Last Name", "First Name", *BLACKBOARD], *rows]


def brightspace_details(students):
    rows = [BRIGHTSPACE]
    for each in students:
        time = f"2/{each.time:%d/%Y %H:%M}"
        who = [each.id, each.username, each.first, each.last, "1", time, time, ""]
        for n, (part, text) in enumerate(each.answers.items(), start=1):
            if part == "shade.decision":
                options = ("reject", "Reject H0", "fail to reject")
                kind, cells = "MC", [(it, "Checked" if it == text else "UnChecked") for it in options]
            elif part == "beds.differ":
                kind, cells = "WR", [(f"<p>{text}</p>", "")]
            else:
                kind, cells = "FIB", [("Answer for blank # 1", text)]
            rows += [[*who, str(n), kind, "", ASKED[part], "False", "1", *pair, "0", "1"] for pair in cells]
    return rows


def google_quiz(students):
    asked = flat([text, f"{text} [Score]", f"{text} [Feedback]"] for text in ASKED.values())
    rows = [["Timestamp", "Username", "Total score", *asked]]
    for each in students:
        cells = flat([text, "-- / 0", ""] for text in each.answers.values())
        rows.append([f"{each.time:%Y/%m/%d %X} GMT", each.email, "0.00 / 0", *cells])
    return rows


def google_sheet(students):
    rows = ([f"{each.time:%m/%d/%Y %X}", each.id, *each.answers.values()] for each in students)
    return [["Timestamp", "What is your student ID? ", *ASKED.values()], *rows]


def microsoft_quiz(students):
    asked = flat([text, f"Points - {text}", f"Feedback -\xa0{text}"] for text in ASKED.values())
    rows = [["ID", "Start time", "Completion time", "Email", "Name", "Total points", "Quiz feedback", *asked]]
    for each in students:
        time, cells = f"{each.time:%m/%d/%y %X}", flat([text, "0", ""] for text in each.answers.values())
        rows.append([str(each.number + 1), time, time, each.email, each.name, "0", "", *cells])
    return rows


def own_file(each):
    """The students take turns through every kind of file."""
    text, pairs = "\n".join(each.lines), list(each.answers.items())
    knitted = f"---\ntitle: Homework\n---\n```{{r}}\nfit <- lm(height ~ shade)\n```\n\n{text}\n"
    kinds = [
        ("answers.txt", text),
        ("my_hw 2.md", f"# Homework\n\n{text}"),
        ("answers.csv", csv_bytes([("part", "answer"), *pairs])),
        ("answers.xlsx", xlsx_bytes(pairs)),
        ("answers.json", json.dumps(each.answers)),
        ("hw - final.docx", docx_bytes("".join(map(paragraph, each.lines)))),
        ("hw-1.Rmd", knitted),
        ("hw.qmd", knitted),
        ("hw.ipynb", notebook({"cell_type": "markdown", "source": text.splitlines(keepends=True)})),
        ("onlinetext.html", f"<html><head><title>Homework</title></head><body>{_html(each)}</body></html>"),
    ]
    return kinds[each.number % len(kinds)]


def _entries(students, prefix):
    return {prefix(each) + name: content for each in students for name, content in [own_file(each)]}


def canvas_zip(students):
    def prefix(each):
        return f"{''.join(filter(str.isalpha, each.last + each.first)).lower()}_{each.lms_id}_88_"

    return _entries(students, prefix)


def moodle_zip(students):
    def prefix(each):
        return f"{each.name}_{each.participant}_assignsubmission_file" + ("_", "_/", "/")[each.number % 3]

    return _entries(students, prefix)


def blackboard_zip(students):
    def stem(each):
        return f"Lab_2_{each.username}_attempt_{each.time:%Y-%m-%d-%H-%M-%S}"

    receipts = {
        f"{stem(each)}.txt": f"Name: {each.name} ({each.username})\nAssignment: Lab_2\n"
        f"Date Submitted: Saturday, 13 February 2027 {each.time:%X} o'clock GMT\n\n"
        "Submission Field:\nThere is no student submission text data for this assignment.\n"
        for each in students
    }
    return receipts | _entries(students, lambda each: f"{stem(each)}_")


def brightspace_zip(students):
    def folder(each):
        clock = f"{each.time.hour % 12 or 12}{each.time:%M} {'AM' if each.time.hour < 12 else 'PM'}"
        return f"{20400 + each.number}-88231 - {each.name} - Feb {each.time.day}, 2027 {clock}/"

    return {"index.html": "<html></html>", **_entries(students, folder)}


def plain_zip(students):
    return _entries(students, lambda each: f"class/{each.id}/")


# Each with the format that it must be taken for, and the key that it gives for a student.
TABLES = {
    plain: ("plain table", "id"),
    canvas_classic: ("Canvas Student Analysis (Classic Quizzes)", "id"),
    canvas_blanks: ("Canvas Student Analysis (Classic Quizzes)", "name"),
    canvas_new_quiz: ("Canvas Student Analysis (New Quizzes)", "id"),
    moodle_responses: ("Moodle quiz Responses", "email"),
    moodle_cloze: ("Moodle quiz Responses", "email"),
    moodle_all_tries: ("Moodle quiz Responses", "email"),
    moodle_worksheet: ("Moodle grading worksheet (online text)", "participant"),
    blackboard_wide: ("Blackboard test results (by user)", "username"),
    blackboard_long: ("Blackboard test results (by question and user)", "username"),
    brightspace_details: ("Brightspace quiz attempt details", "id"),
    google_quiz: ("Google Forms responses", "email"),
    google_sheet: ("Google Forms responses", "id"),
    microsoft_quiz: ("Microsoft Forms responses", "email"),
}
ZIPS = {
    canvas_zip: ("Canvas submissions", "lms_id"),
    moodle_zip: ("Moodle submissions", "participant"),
    blackboard_zip: ("Blackboard submissions", "username"),
    brightspace_zip: ("Brightspace submissions", "name"),
    plain_zip: ("a file or folder per student", "id"),
}
