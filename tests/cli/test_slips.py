"""An instructor's everyday slips lose nothing, and are pointed out."""

import json
from pathlib import Path

import pytest

from tests.making import write

FIT = {"fit": {"ask": "fit", "parts": ["n", "r2"]}}
HEADER = "student,fit.n,fit.r2\n"


@pytest.fixture
def graded(run, tmp_path):
    write(tmp_path, FIT)
    Path("t.csv").write_text(HEADER + "0429,31,0.5\n")
    run("grade", "case.yaml", "t.csv")


@pytest.mark.parametrize("name", ["d.csv", "t.csv"])
def test_an_export_never_replaces_data_or_answers(run, graded, name):
    before = Path(name).read_bytes()
    assert "never replaced" in run("export", "case", "--out", name, status=1).stderr
    assert Path(name).read_bytes() == before


def test_an_export_is_not_taken_for_answers(run, graded):
    run("export", "case", "--out", "g.csv")
    run("export", "case", "--out", "g.csv")
    assert "not answers" in run("grade", "case.yaml", "g.csv", status=1).stderr


def test_an_override_left_behind_and_an_undone_edit_are_pointed_out(run, graded):
    run("override", "case", "0429", "fit.n", "1", "--reason", "ok")
    Path("t.csv").write_text(HEADER + "0429,31,0.827\n")
    run("grade", "case.yaml", "t.csv")
    assert "stays with another attempt" in run("scores", "case").stdout
    Path("t.csv").write_text(HEADER + "0429,31,0.5\n")
    assert "not their latest" in run("grade", "case.yaml", "t.csv").stdout


def test_an_id_typed_twice_is_pointed_out(run, graded):
    Path("u.csv").write_text(HEADER + "7,32,0.827\n7,30,0.1\n")
    assert "Is an id mistyped?" in run("grade", "case.yaml", "u.csv").stdout


def test_next_weeks_handout_never_mixes_with_this_weeks(run, graded, tmp_path):
    run("handout", "case.yaml", "--out", "handouts")
    write(tmp_path, {"fit": {"ask": "fit", "parts": ["n"]}})
    run("regrade", "case", "--apply")
    assert "Kept" not in run("handout", "case.yaml", "--out", "handouts").output
    assert "fit.r2" not in Path("handouts/0429/answers.txt").read_text(encoding="utf-8")
    Path("case.yaml").rename("next.yaml")
    assert "other work" in run("handout", "next.yaml", "--out", "handouts", status=1).stderr


def test_the_key_for_a_students_own_data_earns_full_marks(run, tmp_path):
    write(tmp_path, FIT, data={"sample": 12})
    Path("roster.csv").write_text("student,name\n0429,Ana\n")
    run("roster", "roster.csv")
    run("handout", "case.yaml", "--out", "handouts")
    key = json.loads(run("key", "case", "--student", "0429", "--json").stdout)
    Path("t.csv").write_text(f"{HEADER}0429,12,{key['fit.r2']}\n")
    run("grade", "case.yaml", "t.csv")
    assert json.loads(run("scores", "case", "--json").stdout)[0]["score"] == 2
