"""Graded work. Whose it is comes from the link alone: no address or field names a student."""

import hmac
import json
from hashlib import sha256

from flask import Blueprint, abort, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from autograder.course.course import Work
from autograder.course.handouts import NotHandedError, variants
from autograder.course.ledger import total_of
from autograder.course.online import standing, submit
from autograder.course.scoring import ScoredAttempt, Total
from autograder.exercise import Variant
from autograder.marking.marks import Verdict
from autograder.reports.feedback import marked_sheets
from autograder.web import limits
from autograder.web.answers import AnswerForm
from autograder.web.context import download, find_work, site
from autograder.web.guard import limit

pages = Blueprint("student", __name__, url_prefix="/work")
RESENDABLE = {"student.problem", "practice.problem"}
"""The views whose answers are offered again after a refusal."""
NOT_ONLINE = "This work is not submitted here."


@pages.get("")
def home() -> str:
    started = ((work, total_of(work, g.student)) for work in site().course.works() if work.started())
    rows = [
        (work, total, _why_closed(work, total))
        for work, total in started
        if total.attempts or work.handed_out()
    ]
    return render_template("my_work.html", student=site().course.student(g.student), rows=rows)


@pages.route("/<name:name>", methods=["GET", "POST"])
def problem(name: str) -> ResponseReturnValue:
    work, total = _mine(name)
    if request.method == "POST":
        if request.form.get("owner") != _owner():
            abort(409, "These answers were typed under another link. Open that link again, then send them.")
        form = AnswerForm.from_request(_variants(work))
        if "submit" in request.form:
            return _submit(work, total, form)
    else:
        form = _last_answers(work, total)
    return render_template(
        "work.html",
        work=work,
        total=total,
        form=form,
        owner=_owner(),
        why_closed=_why_closed(work, total),
        now=standing(work, total),
    )


@pages.post("/<name:name>/readings")
def readings(name: str) -> ResponseReturnValue:
    return AnswerForm.from_request(_variants(_mine(name)[0])).readings()


@pages.get("/<name:name>/data/<name:id>")
def data(name: str, id: str) -> ResponseReturnValue:
    csv = next((each.csv() for each in _variants(_mine(name)[0]) if each.exercise.id == id), "")
    return download((csv or abort(404)).encode(), f"{id}.csv")


@pages.get("/<name:name>/attempts/<int:number>")
def attempt(name: str, number: int) -> str:
    work, total = _mine(name)
    chosen = next((each for each in total.attempts if each.number == number), None) or abort(404)
    keys = standing(work, total).reveal
    if not (chosen.counted or keys):
        abort(403, "This attempt is beyond the limit, so its marks are not shown yet.")
    sheets = marked_sheets(_variants(work), chosen, keys=keys)
    return render_template(
        "attempt.html",
        work=work,
        total=total,
        attempt=chosen,
        sheets=sheets,
        keys=keys,
        why_closed=_why_closed(work, total),
    )


@pages.get("/<name:name>/solution")
def solution(name: str) -> str:
    work, total = _mine(name)
    if not standing(work, total).reveal:
        abort(403, "The solution opens when your deadline has passed and you can no longer submit.")
    return render_template(
        "work_solution.html", work=work, solutions=[each.solution() for each in _variants(work)]
    )


def _submit(work: Work, total: Total, form: AnswerForm) -> ResponseReturnValue:
    if not form.answers:
        flash("There was nothing to submit, so no attempt was spent.", "warn")
        return redirect(url_for(".problem", name=work.name), 303)
    if total.attempts and form.answers == _answers_of(work, total.attempts[-1]):
        flash("These answers have been received. Sending them again spent no attempt.", "good")
    else:
        if why_closed := _why_closed(work, total):
            abort(409, f"{why_closed} These answers were not submitted.")
        limit(("submit", g.student), limits.SUBMISSIONS_PER_STUDENT)
        # Two requests that race have the same token, and only one is stored.
        token = sha256(json.dumps([len(total.attempts), form.answers], sort_keys=True).encode()).hexdigest()
        answers = {part.name: form.answers.get(part.key, "") for part in work.edition().parts}
        total = submit(work, g.student, answers, token)
        flash("Your answers have been received.", "good")
    latest = max(total.attempts, key=lambda each: each.submission)
    return redirect(url_for(".attempt", name=work.name, number=latest.number), 303)


def _mine(name: str) -> tuple[Work, Total]:
    work = find_work(name)
    total = total_of(work, g.student) if work.started() else abort(404)
    return (work, total) if total.attempts or work.handed_out() else abort(404)


def _variants(work: Work) -> list[Variant]:
    try:
        return variants(work, g.student)
    except NotHandedError:
        abort(
            409, "You have not been handed data for this work yet. Ask your instructor to hand it out again."
        )


def _why_closed(work: Work, total: Total) -> str:
    return standing(work, total).why_closed if work.handed_out() else NOT_ONLINE


def _answers_of(work: Work, attempt: ScoredAttempt) -> dict[str, str]:
    pairs = zip(work.edition().parts, attempt.parts, strict=True)
    return {part.key: score.answer for part, score in pairs if score.answer.strip()}


def _last_answers(work: Work, total: Total) -> AnswerForm:
    form = AnswerForm(_variants(work))
    if last := next((each for each in reversed(total.attempts) if each.counted), None):
        form.answers = _answers_of(work, last)
        form.marks = {
            part.key: score.mark
            for part, score in zip(work.edition().parts, last.parts, strict=True)
            if not (score.override or score.void or score.mark.verdict is Verdict.BLANK)
        }
    return form


def _owner() -> str:
    """Ties a form and its draft to one student, on a computer that several use."""
    return hmac.digest(site().key, f"owner\0{g.student}".encode(), "sha256").hex()[:16]
