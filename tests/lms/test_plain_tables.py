"""Tables and rosters that people typed."""

from datetime import datetime

import pytest

from autograder.errors import AutograderError
from autograder.lms import Identity, read_roster
from tests.lms import downloads
from tests.lms.files import csv_bytes, zip_bytes
from tests.lms.simulated import CLASS


@pytest.mark.parametrize(
    ("heading", "cells", "who"),
    [
        ("STUDENT", "0429", Identity(id="0429")),
        ("Student ID,E-mail", '="0429",a@b.org', Identity(id="0429", email="a@b.org")),
        ("Student,ID", "Ansa Mirel,0429", Identity(id="0429", name="Ansa Mirel")),
        ("Surname,First Name,NetID", "Sum,Wei,ws1", Identity(username="ws1", name="Wei Sum")),
        ("Name,Vorname,Matrikelnummer", "Lindt,Caro,7", Identity(id="7", name="Caro Lindt")),
        ("Nom,Prénom", "Voss,Edda", Identity(name="Edda Voss")),
        ("Your name", "Edda Voss", Identity(name="Edda Voss")),
    ],
)
def test_who_is_read_under_many_headings(heading, cells, who, read, save):
    text = f"{heading},shade.df\n{cells},10\n"
    assert [attempt.who for attempt in read(text).attempts] == [who]
    assert read_roster(save(text)).students == [who]


@pytest.mark.parametrize(
    "heading", ["shade.df", "Shade.DF", "shade_df", "plants.shade.df", "The df [shade.df]"]
)
def test_a_part_is_found_by_name_or_tag(heading, read):
    assert read(f"student,{heading}\n1,10\n").attempts[0].answers == {"shade.df": "10"}


def test_what_was_not_used_and_what_is_missing_are_told(read):
    batch = read("student,section,date,time,attempt,shade.df\n1,A,2027-02-10,23:59,2,10\n")
    assert (batch.attempts[0].time, batch.attempts[0].number) == (datetime(2027, 2, 10, 23, 59), 2)
    assert batch.unused == ["section"]
    assert "shade.estimate, shade.p, shade.decision, beds.differ" in batch.notes[0]


def test_every_row_is_an_attempt_or_skipped_with_its_reason(read):
    rows = {
        "Homework 5": "above the header",
        "student,note,shade.estimate": None,
        "1,,-1.16": "",
        "2,,-1,16": "more cells",
        "3": "",
        ",,-1.16": "",
        ",absent,": "neither a student nor an answer",
        "1.23457E+11,,-1.16": "rounded its id",
        "student, note, shade.estimate": "repeats the header",
        "Average,,-1.2": "a total",
        "Exported by: the office": "remark",
    }
    batch = read("\n".join(rows))
    reasons = {each.place: each.reason for each in batch.skipped}
    expected = {f"line {line}": reason for line, reason in enumerate(rows.values(), start=1) if reason}
    assert reasons.keys() == expected.keys()
    assert all(expected[place] in reason for place, reason in reasons.items())
    assert [attempt.who.id for attempt in batch.attempts] == ["1", "3", ""]


def test_a_decimal_comma_that_shifts_a_row_onto_a_blank_is_caught(read):
    batch = read("student,shade.estimate,shade.df\n1,-1,16,\n2,-1.16,10\n")
    assert [attempt.who.id for attempt in batch.attempts] == ["2"]


@pytest.mark.parametrize(
    ("separator", "classmate", "meant"),
    [(";", "1,16", "1.159"), (";", "1.16", "1,159"), (";", "1158,7", "1,159"), (",", "1,16", "1,159")],
)
def test_only_a_spreadsheets_decimal_commas_settle_a_doubtful_one(separator, classmate, meant, read):
    rows = [["student", "shade.estimate", "shade.df"], ["1", "1,159", "1,000"], ["2", classmate, ""]]
    assert read(csv_bytes(rows, separator)).attempts[0].answers == {
        "shade.estimate": meant,
        "shade.df": "1,000",
    }


def test_a_zipped_table_is_read(read):
    batch = read(zip_bytes({"Quiz.csv": csv_bytes(downloads.google_quiz(CLASS))}), "Quiz.csv.zip")
    assert (batch.format, len(batch.attempts)) == ("Google Forms responses", len(CLASS))


def test_an_answer_cannot_pass_for_a_header(read):
    batch = read("student,shade.df,shade.p,shade.decision\n1,ItemID,ItemType,EarnedPoints\n2,10,,\n")
    assert (batch.format, len(batch.attempts)) == ("plain table", 2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("shade.df,shade.p\n10,0\n", "Add a `student` column"),
        ("student,part,answer\n1,shade.df,10\n1,shade.p,0\n", "a row for each student"),
        ("pupil,shade.df\n1,10\n", "If one of 'pupil' does"),
        ("student,shade.df,shade.df\n1,10,11\n", "line 2: shade.df is answered twice"),
        ("student,shade.df,shade.estimat\n1,10,11\n", "Did you mean 'shade.estimate'"),
    ],
)
def test_a_faulty_header_is_told_with_its_fix(text, message, read):
    with pytest.raises(AutograderError, match=message):
        read(text)


def test_a_roster_leaves_out_rounded_ids_and_needs_a_column_of_people(save):
    roster = read_roster(save("student,name\n1E+11,Ansa\n7,Bram\n"))
    assert ([who.id for who in roster.students], len(roster.skipped)) == (["7"], 1)
    with pytest.raises(AutograderError, match="No column says who the students are"):
        read_roster(save("height,shade\n1,2\n"))
