"""Who is asking, and whether they may. It runs before every view; one that it does not list is closed."""

import hmac
import secrets
from urllib.parse import urlsplit

from flask import abort, current_app, g, request, session
from markupsafe import Markup

from autograder.course.links import link_holder
from autograder.web import limits
from autograder.web.context import site

STUDENT, INSTRUCTOR = "student", "instructor"
FOR_ANYONE = {"entrance", "practice"}
ROLES = {"student": STUDENT, "instructor": INSTRUCTOR, "review": INSTRUCTOR, "transfer": INSTRUCTOR}
"""By blueprint."""
ASSETS = {"static", "entrance.shared_style"}


def guard() -> None:
    g.role = g.student = None
    if request.endpoint in ASSETS:
        return
    if request.method == "POST" and _from_another_site():
        g.foreign = True
        abort(403, "This form was sent from another site, so nothing was done.")
    site().refresh()
    _identify()
    if g.role == INSTRUCTOR:
        request.max_content_length = limits.MAX_UPLOAD_BYTES
    if g.role:
        limit((g.role, g.student), limits.PER_INSTRUCTOR if g.role == INSTRUCTOR else limits.PER_PERSON)
    else:
        limit(request.remote_addr, limits.PER_ADDRESS)
    if request.blueprint is None:
        return  # There is no such page, and Flask will say so.
    if request.blueprint not in FOR_ANYONE and g.role != ROLES[request.blueprint]:
        if g.role:
            abort(
                403,
                f"This page opens only with the {ROLES[request.blueprint]}'s own link.",
            )
        abort(
            403,
            "Open your own link first. If it no longer works, ask your instructor for a new one.",
        )
    if request.method == "POST":
        expected = session.get("csrf", "")
        if not expected or not hmac.compare_digest(request.form.get("csrf", "").encode(), expected.encode()):
            abort(400, "This page was out of date, or cookies are blocked, so nothing was done. Try again.")


def limit(who: object, most: int) -> None:
    if not current_app.config["TALLY"].allows(who, most):
        abort(
            429,
            "That is too many requests. Wait a minute, then try again.",
            retry_after=limits.WINDOW_SECONDS,
        )


def csrf_field() -> Markup:
    token = session.setdefault("csrf", secrets.token_urlsafe())
    return Markup('<input type="hidden" name="csrf" value="{}">').format(token)


def _identify() -> None:
    """The link is looked up each time, so revoking it ends the visit at once."""
    if site().has_course and "link" in session and (holder := link_holder(site().course, session["link"])):
        g.role, g.student = INSTRUCTOR if holder.student is None else STUDENT, holder.student


def _from_another_site() -> bool:
    """Such a request is not even offered a way to send itself again."""
    if fetched_from := request.headers.get("Sec-Fetch-Site"):
        return fetched_from not in ("same-origin", "none")
    ours = (request.host, urlsplit(current_app.config["PUBLIC_URL"]).netloc or request.host)
    return request.origin is not None and request.origin.partition("://")[2] not in ours
