"""The answers in one student's files."""

import re

import pytest

from tests.lms.files import docx_bytes, notebook, paragraph, zip_bytes
from tests.lms.simulated import CLASS

P = "shade.p"
RAISED = '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>%s</w:t></w:r>'
HEADING = '<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:t>Beds</w:t></w:r></w:p>'
PDF = b"%PDF-1.7\n\xe2\xe3\xcf\xd3"


def word(*runs):
    return docx_bytes(
        f"<w:p>{''.join(run if run[0] == '<' else f'<w:r><w:t>{run}</w:t></w:r>' for run in runs)}</w:p>"
    )


def code(source, *outputs):
    return {"cell_type": "code", "source": source, "outputs": outputs}


@pytest.fixture
def handed_in(read):
    def handed_in(files):
        entries = {f"Ansa Mirel_7_assignsubmission_file/{name}": content for name, content in files.items()}
        (attempt,) = read(zip_bytes(entries), "class.zip").attempts
        assert attempt.who.participant == "7"
        return attempt

    return handed_in


FOUND = {
    "split runs": ({"a.docx": word("sha", "de.p: 0.", "03")}, "0.03"),
    "exponent": ({"a.docx": word("shade.p: 9 x 10", RAISED % "-5")}, "9 x 10^-5"),
    "exponent in two runs": ({"a.docx": word("shade.p: 9 x 10", RAISED % "-", RAISED % "5")}, "9 x 10^-5"),
    "tracked change": (
        {"a.docx": word("shade.p: ", "<w:del><w:r><w:t>9</w:t></w:r></w:del>", "0.03")},
        "0.03",
    ),
    "Word table": (
        {
            "a.docx": docx_bytes(
                f"<w:tbl><w:tr><w:tc>{paragraph(P)}</w:tc><w:tc>{paragraph('.03')}</w:tc></w:tr></w:tbl>"
            )
        },
        ".03",
    ),
    "next paragraph": ({"a.docx": docx_bytes(paragraph("shade.p:") + paragraph("0.03"))}, "0.03"),
    "page table": ({"a.html": "<table><tr><td>shade.p</td><td>&lt; .001</td></tr></table>"}, "< .001"),
    "script in a page": ({"a.html": "<script>\nshade.p = 1\n</script><p>shade.p: 0.03</p>"}, "0.03"),
    "reflowed page": ({"a.html": "<p>shade.df: 10 shade.p:\n0.03 shade.decision: reject</p>"}, "0.03"),
    "knitted comment": ({"a.html": "<p>shade.p: # the\ndecision shade.decision: reject</p>"}, ""),
    "heading in a page": ({"a.html": "<p>shade.df: 10</p><p>shade.p:</p><h2>Beds</h2>"}, ""),
    "heading in Word": ({"a.docx": docx_bytes(paragraph("shade.df: 10 shade.p:") + HEADING)}, ""),
    "bullets": ({"a.md": "- shade.p:\n- shade.df: 10"}, ""),
    "lettered": ({"a.txt": "(a) shade.df: 10\n(b) shade.p: 0.03"}, "0.03"),
    "after words": ({"a.txt": "shade.df: 10\nMy shade.p: 0.03\n# was shade.p: 0.3"}, "0.03"),
    "half a character": ({"a.json": '{"shade.p": "\\ud800"}'}, "?"),
    "knitted": ({"a.Rmd": "shade.p: `r p`", "a.html": "<p>shade.p: 0.03</p>"}, "0.03"),
    "text before code": ({"a.qmd": "```{r}\nshade.p = 2 * pt(t, 10)\n```\nshade.p: 0.03"}, "0.03"),
    "literal in code": ({"a.R": "shade.p = 0.03\n"}, "0.03"),
    "printed": ({"a.ipynb": notebook(code('print("shade.p:", p)', {"text": ["shade.p: 0.03\n"]}))}, "0.03"),
    "zip in the zip": (
        {"a.zip": zip_bytes({"hw/answers.txt": "shade.p: 0.03", "__MACOSX/._a": "x"})},
        "0.03",
    ),
    "beside data": ({"a.txt": "shade.p: 0.03", "plants.csv": "height,shade\n1,2\n", "a.Rproj": ""}, "0.03"),
    "UTF-16": ({"a.txt": "shade.p: ≈ 0.03".encode("utf-16")}, "≈ 0.03"),
    "two agree": ({"a.txt": "shade.p: 0.03", "b.md": "shade.p: 0.03"}, "0.03"),
    "two disagree": ({"a.txt": "shade.p: 0.03", "b.md": "shade.p: 0.3"}, "0.03 or 0.3"),
}
FOR_REVIEW = {
    "PDF": ({"hw.pdf": PDF}, "No answers were found.*hw.pdf"),
    "photo for the rest": ({"a.txt": "shade.p: 0.03", "rest.jpg": b"\xff\xd8"}, "Cannot read rest.jpg"),
    "picture": ({"a.docx": word("shade.p: ", "<w:r><w:drawing/></w:r>")}, "Cannot read a picture in a.docx"),
    "prose": ({"a.txt": "The slope is -1.16."}, "No answers were found"),
    "not knitted": ({"a.Rmd": "shade.df: 10\nshade.p: `r p`"}, "shade.p would be computed by code"),
    "misspelt": ({"a.txt": "shade.df: 10\nshade.pp: 0.03"}, "No part is named shade.pp"),
    "damaged Word file": ({"a.docx": PDF}, "a.docx .it is damaged"),
    "entities": (
        {"a.docx": zip_bytes({"word/document.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'})},
        "not a readable Word",
    ),
    "damaged notebook": ({"a.ipynb": '{"cells": [3]}'}, "not a readable notebook"),
    "zips three deep": (
        {"a.zip": zip_bytes({"b.zip": zip_bytes({"a.txt": "shade.p: 1"})})},
        "Cannot read b.zip",
    ),
}


@pytest.mark.parametrize(("files", "answer"), FOUND.values(), ids=FOUND)
def test_the_answer_is_found(files, answer, handed_in):
    attempt = handed_in(files)
    assert (attempt.answers[P], attempt.problem) == (answer, "")


@pytest.mark.parametrize(("files", "problem"), FOR_REVIEW.values(), ids=FOR_REVIEW)
def test_what_cannot_be_read_goes_to_review_under_its_student(files, problem, handed_in):
    assert re.search(problem, handed_in(files).problem)


def test_a_pdf_beside_a_full_answer_sheet_needs_no_review(handed_in):
    lines = "\n".join(f"{part}: 1" for part in CLASS[0].answers)
    assert handed_in({"answers.txt": lines, "working.pdf": PDF}).problem == ""


def test_code_is_not_run(handed_in, tmp_path):
    trace = tmp_path / "ran"
    source = f"shade.p = open({str(trace)!r}, 'w')"
    attempt = handed_in({"a.py": source, "a.ipynb": notebook(code(source))})
    assert "not run" in attempt.problem
    assert not trace.exists()
