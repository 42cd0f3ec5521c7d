"""Running a worked solution's code, and comparing what it prints with the key."""

import io
import re
import runpy
import subprocess
from contextlib import chdir, redirect_stdout

import pytest

# R's qtukey() stops at 4 decimals, and scipy's studentized range has a floor.
TOLERANCE = {"rel": 2e-6, "abs": 1e-9}
TUKEY_TOLERANCE = {"rel": 1e-3, "abs": 1e-9}


def run_r(rscript, folders):
    driver = """invisible(Sys.setlocale("LC_CTYPE", "C.UTF-8"))
    for (folder in commandArgs(TRUE)) {
        message(folder)
        capture.output(source(file.path(folder, "script"), new.env(), chdir = TRUE), file = file.path(folder, "out"))
    }"""
    (path := folders[0].parent / "driver.R").write_text(driver)
    run = subprocess.run([rscript, path, *folders], capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr[-1500:]
    return [(folder / "out").read_text(encoding="utf-8") for folder in folders]


def run_python(folder):
    with chdir(folder), redirect_stdout(io.StringIO()) as output:
        runpy.run_path(str(folder / "script"))
    return output.getvalue()


def plain(name):
    return name.replace(".", "_")


def coefficients(equation):
    _, *pieces = re.split(r"(?:^y =| \+) (-?[\d.]+(?:e[-+]\d+)?) \* ", equation)
    names = ("(Intercept)" if name == "Intercept" else plain(name) for name in pieces[1::2])
    return dict(zip(names, map(float, pieces[::2]), strict=True))


def differences(variant, output):
    exercise, key = variant.exercise, variant.key()
    printed = dict(line.split(": ", 1) for line in output.splitlines())
    assert list(printed) == [name for name in key if exercise.parts[name].form != "letter"]
    marks, wrong = variant.check(printed).marks, {}
    for name, text in printed.items():
        if isinstance(key[name], int | float):
            is_tukey = getattr(exercise.places[name][0].options, "method", "") == "tukey"
            is_right = float(text) == pytest.approx(key[name], **TUKEY_TOLERANCE if is_tukey else TOLERANCE)
        elif isinstance(key[name], dict):
            is_right = coefficients(text) == pytest.approx(
                {plain(k): v for k, v in key[name].items()}, **TOLERANCE
            )
        elif key[name] and isinstance(key[name], list) and isinstance(key[name][0], str):
            ordered = list if exercise.parts[name].form == "path" else sorted
            is_right = ordered(plain(text).split("; ")) == ordered(map(plain, key[name]))
        else:
            is_right = marks[name].verdict == "correct"
        wrong |= {} if is_right else {name: (text, key[name])}
    return wrong
