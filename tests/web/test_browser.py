"""Chromium, at the width of a phone, against a server on loopback."""

import threading

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import make_server

from autograder.course.ledger import total_of
from autograder.web.links import link
from tests.reports.classroom import LINE, RIGHT, Z_FOR_T, from_now
from tests.web.visitors import token


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def url(app):
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()
    server.server_close()


@pytest.fixture
def page(browser, url):
    with browser.new_context(base_url=url, viewport={"width": 360, "height": 740}) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on(
            "request", lambda sent: sent.url.startswith((url, "file:", "data:")) or faults.append(sent.url)
        )
        yield page
        assert not faults


def assert_usable(page):
    page.wait_for_load_state()
    violations = Axe().run(page).response["violations"]
    serious = [each for each in violations if each["impact"] in ("serious", "critical")]
    assert not [(each["id"], each["nodes"][0]["html"]) for each in serious], page.url
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


def box(page, part):
    return page.locator(f'[name$=".{part}"]')


def enter(page, url, secret, lands_on):
    page.goto(link(url, secret))
    page.wait_for_url(url + lands_on)


def test_practice(page):
    page.goto("/")
    assert_usable(page)
    page.get_by_role("link", name="Choose an exercise").click()
    assert_usable(page)
    page.get_by_role("link", name="Your own points").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download drill.csv").click()
    assert len(download.value.path().read_text().splitlines()) == 13
    box(page, "slope.df").fill("df = 11")
    expect(page.get_by_text("Read as 11")).to_be_visible()
    box(page, "slope.df").press("Enter")
    expect(page.get_by_text("Not right")).to_be_visible()
    assert_usable(page)
    box(page, "slope.df").fill("10")
    expect(page.get_by_text("Not right")).to_have_count(0)
    page.get_by_role("button", name="Check all my answers").click()
    expect(page.locator("[data-mark]")).to_contain_text("Correct")
    page.get_by_role("link", name="See the worked solution").first.click()
    expect(page.locator("math").first).to_be_visible()
    assert_usable(page)
    page.get_by_role("link", name="Back to my answers").click()
    expect(box(page, "slope.df")).to_have_value("10")


def test_graded_work_survives_a_reload_a_dropped_request_and_a_double_click(page, url, room):
    secret, sent = token(room, "b"), []
    page.on(
        "request",
        lambda request: sent.append(request.url.partition("#")[0] + request.headers.get("referer", "")),
    )
    enter(page, url, secret, "/work")
    assert_usable(page)
    page.get_by_role("link", name="hw").click()
    box(page, "slope.t").fill("2.12")
    box(page, "slope.t").press("Enter")
    page.get_by_label("Fail to reject").check()
    page.reload()
    expect(box(page, "slope.t")).to_have_value("2.12")
    expect(page.get_by_label("Fail to reject")).to_be_checked()
    assert_usable(page)

    page.route("**/work/hw", lambda route: route.abort(), times=1)
    with (
        page.expect_event("requestfailed", lambda request: request.url.endswith("/work/hw")),
        page.expect_event("load"),
    ):
        page.get_by_role("button", name="Submit attempt 1 of 2").click()
    page.goto("/work/hw")
    page.get_by_role("button", name="Submit attempt 1 of 2").dblclick()
    expect(page.get_by_role("heading", name="Attempt 1")).to_be_visible()
    assert_usable(page)
    page.reload()
    total = total_of(room.course.work("hw"), "b")
    assert (len(total.attempts), total.score) == (1, 2)
    assert not any(secret in each for each in sent)


def test_review_by_keyboard(page, url, room):
    room.grade(
        {"b": {"why.answer": "More data"}, "d": {"why.answer": "more data"}, "e": {"why.answer": "Luck"}}
    )
    enter(page, url, token(room), "/class")
    page.get_by_role("link", name="3 students").click()
    assert_usable(page)

    def press(key):
        expect(page.locator("[data-keys]")).to_be_focused()
        with page.expect_event("load"):
            page.keyboard.press(key)

    press("n")
    expect(page.get_by_text("Luck")).to_be_visible()
    page.keyboard.press("c")
    page.keyboard.type("fuzzy")
    page.keyboard.press("Escape")
    press("h")
    press("z")
    press("u")
    press("f")
    expect(page.get_by_text("Nothing awaits review")).to_be_visible()
    totals = [total_of(room.course.work("hw"), id) for id in "bde"]
    assert [total.score for total in totals] == [1, 1, 0.5]
    assert totals[2].kept.parts[-1].override.reason == "fuzzy"


def test_the_instructors_other_pages(page, url, room):
    enter(page, url, token(room), "/class")
    page.goto("/class/work/hw/upload")
    page.get_by_label("File", exact=False).first.set_input_files(
        room.table("sent.csv", [{"student": "b", **Z_FOR_T}])
    )
    page.get_by_role("button", name="Try it").click()
    expect(page.get_by_text("nothing was stored")).to_be_visible()
    page.get_by_role("button", name="Grade", exact=True).click()
    expect(page.get_by_text("nothing was stored")).to_have_count(0)
    assert_usable(page)
    (room.folder / "line.yaml").write_text(LINE.replace("term: x,", "term: x, against: 1,"))
    for path in (
        "",
        "/roster",
        "/work/hw",
        "/work/hw/report",
        "/work/hw/regrade",
        "/nowhere",
        "/work/hw/students/b",
    ):
        page.goto(f"/class{path}")
        for summary in page.locator("details:not([open]) > summary").element_handles():
            summary.click()
        assert_usable(page)
    page.goto("/class/work/hw/grades")
    page.get_by_role("button", name="Get the grades").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download hw-grades.csv").click()
    assert "Bo Chen" in download.value.path().read_text("utf-8-sig")
    assert_usable(page)


def test_the_files_open_on_their_own(page, room):
    room.set(due=from_now(days=-1))
    room.grade({"b": Z_FOR_T, "c": RIGHT | {"why.answer": "More."}})
    for command in ("handout own", "feedback hw", "report hw"):
        room.run(*command.split(), "--out", room.folder)
    for name in ("b/problem.html", "b.html", "hw-report.html"):
        page.goto((room.folder / name).as_uri())
        expect(page.get_by_role("img").first).to_be_visible()
        assert_usable(page)
