"""Practice: no account, and nothing stored. The address names the draw, so it can be shared or kept."""

import secrets

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from autograder.exercise import Exercise, Variant
from autograder.marking.marks import Result, Verdict
from autograder.web.answers import AnswerForm
from autograder.web.context import download, site

pages = Blueprint("practice", __name__, url_prefix="/practice")
DRAW = "/<name:id>/<string(maxlength=40):draw>"


@pages.get("")
def home() -> str:
    exercises = [exercise for exercise in site().practice.values() if not site().withheld(exercise)]
    return render_template("practice_list.html", exercises=exercises)


@pages.get("/<name:id>")
def fresh(id: str) -> ResponseReturnValue:
    return redirect(url_for(".problem", id=_exercise(id).id, draw=secrets.token_hex(4)))


@pages.route(DRAW, methods=["GET", "POST"])
def problem(id: str, draw: str) -> str:
    variant = _variant(id, draw)
    form, result = AnswerForm([variant]), None
    if request.method == "POST":
        form = AnswerForm.from_request([variant])
        marks = variant.check(form.answers_to(variant)).marks
        parts = variant.exercise.parts
        result = Result({name: mark for name, mark in marks.items() if parts[name].form != "text"}, {})
        form.marks = {
            f"{id}.{name}": mark for name, mark in result.marks.items() if mark.verdict is not Verdict.BLANK
        }
    return render_template(
        "practice.html", exercise=variant.exercise, draw=draw, form=form, sheet=variant.sheet(), result=result
    )


@pages.post(f"{DRAW}/readings")
def readings(id: str, draw: str) -> ResponseReturnValue:
    return AnswerForm.from_request([_variant(id, draw)]).readings()


@pages.get(f"{DRAW}/data")
def data(id: str, draw: str) -> ResponseReturnValue:
    return download((_variant(id, draw).csv() or abort(404)).encode(), f"{id}.csv")


@pages.get(f"{DRAW}/solution")
def solution(id: str, draw: str) -> str:
    variant = _variant(id, draw)
    return render_template(
        "practice_solution.html", exercise=variant.exercise, draw=draw, solution=variant.solution()
    )


def _exercise(id: str) -> Exercise:
    exercise = site().practice.get(id) or abort(404)
    if site().withheld(exercise):
        abort(403, "This exercise is set as graded work. It opens for practice when that has closed.")
    return exercise


def _variant(id: str, draw: str) -> Variant:
    return _exercise(id).variant(draw)
