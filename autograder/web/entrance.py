"""The front page, and signing in and out."""

from flask import Blueprint, Response, flash, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from autograder.course.links import link_holder
from autograder.reports.rendering import render
from autograder.web import limits
from autograder.web.context import site
from autograder.web.guard import limit
from autograder.web.links import ENTRANCE, token_in

pages = Blueprint("entrance", __name__)


@pages.get("/")
def home() -> ResponseReturnValue:
    if g.role:
        return redirect(url_for(f"{g.role}.home"))
    return render_template("enter.html") if site().has_course else redirect(url_for("practice.home"))


@pages.route(ENTRANCE, methods=["GET", "POST"])
def enter() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("enter.html")
    token = token_in(request.form.get("link", ""))
    session.pop("link", None)  # Whoever tries a link of their own must not be left in someone else's place.
    g.role = None
    if site().has_course and link_holder(site().course, token):
        session["link"] = token
        return redirect(url_for(".home"), 303)
    limit(("wrong link", request.remote_addr), limits.WRONG_LINKS_PER_ADDRESS)
    flash("That link does not work. Check that you copied all of it, or ask for a new one.", "warn")
    return render_template("enter.html"), 403


@pages.post("/leave")
def leave() -> ResponseReturnValue:
    session.clear()
    flash("You are signed out.", "good")
    return redirect(url_for(".home"), 303)


@pages.get("/page.css")
def shared_style() -> ResponseReturnValue:
    response = Response(render("page.css"), mimetype="text/css", headers={"Cache-Control": "no-cache"})
    response.add_etag()
    return response.make_conditional(request)
