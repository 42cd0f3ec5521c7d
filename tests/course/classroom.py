"""A small course in a folder, driven through the command line.

By hand, for the points (1, 2), (2, 4), (3, 5), (4, 4), (5, 5): the slope is 6/10 = 0.6, its SE is
sqrt(2.4/3/10) = 0.2828, and t is 2.121.
"""

import json
import shlex

from click.testing import CliRunner

from autograder.cli import app
from autograder.course.course import Course

LINE_DATA = "x,y\n1,2\n2,4\n3,5\n4,4\n5,5\n"
LINE = """\
title: A line
data: {file: line.csv}
model: y ~ x
questions:
  slope: {ask: coefficient-test, term: x, parts: [estimate, se, t]}
"""
SUMS = """\
title: Sums
questions:
  a: {ask: number, prompt: Add 5 and 7., answer: 12, points: 4}
  b: {ask: number, prompt: Add 10 and 20., answer: 30, points: 6}
"""
ESSAY = """\
title: Essay
questions:
  why: {ask: text, prompt: Why randomise?, rubric: Mentions confounding., points: 2}
"""
OWN = """\
title: Own homes
data: {file: homes.csv, sample: 40}
model: price ~ area
questions:
  area: {ask: coefficient-test, term: area, parts: [estimate, se, t]}
"""
HOMES = "price,area\n" + "".join(f"{50 + i + i * i * 37 % 101},{20 + i}\n" for i in range(200))
ROSTER = """\
student,name,email,username
0429,Ana Ruiz,ana@example.edu,aruiz
0512,Ben Okoro,ben@example.edu,bokoro
0777,Chi Tran,chi@example.edu,ctran
"""
DUE = "due: 2027-02-10 23:59"
LATE = f"{DUE}, late: {{per_day: 10%, grace: 15m}}"


class Classroom:
    def __init__(self, folder):
        self.folder = folder
        for name, text in {"line": LINE, "sums": SUMS, "essay": ESSAY, "own": OWN}.items():
            self.write(f"{name}.yaml", text)
        self.write("line.csv", LINE_DATA)
        self.write("homes.csv", HOMES)
        self.write("roster.csv", ROSTER)
        self.set()

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def edit(self, name, old, new):
        text = (self.folder / name).read_text(encoding="utf-8")
        assert old in text
        self.write(name, text.replace(old, new))

    def set(self, rules="", exercises="sums"):
        """The assignment `hw`."""
        assignment = f"{{exercises: [{exercises}], {rules}}}"
        self.write("course.yaml", f"timezone: America/Chicago\nassignments:\n  hw: {assignment}\n")

    def invoke(self, command):
        return CliRunner().invoke(app, shlex.split(command), catch_exceptions=False)

    def run(self, command):
        result = self.invoke(command)
        assert result.exit_code == 0, result.output
        return result.output

    def fails(self, command):
        result = self.invoke(command)
        assert result.exit_code == 1, result.output
        return result.stderr

    def json(self, command):
        result = self.invoke(f"{command} --json")
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    def grade(self, *rows, more="", options="", header="student,a.answer,b.answer"):
        """`more` is the header of any columns after the answers."""
        self.write("in.csv", "\n".join([f"{header},{more}".rstrip(","), *rows]) + "\n")
        return self.run(f"grade hw in.csv {options}")

    def scores(self, field="score", work="hw"):
        return {row["student"]: row[field] for row in self.json(f"scores {work}") if row["attempts"]}

    @property
    def work(self):
        return Course.open(start=self.folder).work("hw")

    def dump(self):
        """Every row of the gradebook."""
        with self.work.course.book.read() as db:
            return list(db.connection.iterdump())
