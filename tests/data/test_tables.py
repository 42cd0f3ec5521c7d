"""A data file as people save it gives the key that a clean one does."""

import io

import openpyxl
import pytest

import autograder
from tests.making import CARS, make, write

QUESTIONS = {"q": {"ask": "equation"}}
# coef(lm(mpg ~ hp + wt, mtcars))
IN_R = {"(Intercept)": 37.22727012, "hp": -0.03177295, "wt": -3.87783074}


def workbook(text):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Road tests"])
    header, *rows = (line.split(",") for line in text.splitlines())
    for row in [header, *([float(cell) for cell in row] for row in rows)]:
        book.active.append(row)
    book.save(data)
    return data.getvalue()


SAVED = {
    "tabs, UTF-16": CARS.replace(",", "\t").encode("utf-16"),
    "decimal commas": CARS.replace(",", ";").replace(".", ",").encode("cp1252"),
    "spaces": CARS.replace(",", "   ").encode(),
    "a title and empty rows": ("Road tests,,,,\r\n\r\n" + CARS.replace("\n", "\r\n,,,,\r\n")).encode(
        "utf-8-sig"
    ),
    "xlsx": workbook(CARS),
}


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_saved_forms(tmp_path, data):
    path = write(tmp_path, QUESTIONS)
    (tmp_path / "d.csv").write_bytes(data)
    assert autograder.load(path).key()["q.equation"] == pytest.approx(IN_R, rel=1e-6)


def test_a_students_file_cannot_run_in_a_spreadsheet(tmp_path):
    table = "y,x,note\n1,1,=1+1\n3,2,-2.5\n2,3,@cmd\n5,4,ok\n"
    notes = [line.split(",")[2] for line in make(tmp_path, QUESTIONS, "y ~ x", table).variant().csv().split()]
    assert notes == ["note", "'=1+1", "-2.5", "'@cmd", "ok"]
