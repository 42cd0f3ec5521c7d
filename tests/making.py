"""Small exercises for tests, on data whose results can be checked in R or by hand."""

import json
from pathlib import Path

import autograder

# R's datasets::PlantGrowth (Dobson, 1983).
PLANTS = "weight,group\n" + "".join(
    f"{weight},{group}\n"
    for group, weights in {
        "ctrl": "4.17 5.58 5.18 6.11 4.50 4.61 5.17 4.53 5.33 5.14",
        "trt1": "4.81 4.17 4.41 3.59 5.87 3.83 6.03 4.89 4.32 4.69",
        "trt2": "6.31 5.12 5.54 5.50 5.37 5.29 4.92 6.15 5.80 5.26",
    }.items()
    for weight in weights.split()
)
# Five columns of R's datasets::mtcars (Henderson and Velleman, 1981).
CARS = "mpg,cyl,hp,wt,qsec\n" + "\n".join(
    """21,6,110,2.62,16.46 21,6,110,2.875,17.02 22.8,4,93,2.32,18.61 21.4,6,110,3.215,19.44
    18.7,8,175,3.44,17.02 18.1,6,105,3.46,20.22 14.3,8,245,3.57,15.84 24.4,4,62,3.19,20 22.8,4,95,3.15,22.9
    19.2,6,123,3.44,18.3 17.8,6,123,3.44,18.9 16.4,8,180,4.07,17.4 17.3,8,180,3.73,17.6 15.2,8,180,3.78,18
    10.4,8,205,5.25,17.98 10.4,8,215,5.424,17.82 14.7,8,230,5.345,17.42 32.4,4,66,2.2,19.47
    30.4,4,52,1.615,18.52 33.9,4,65,1.835,19.9 21.5,4,97,2.465,20.01 15.5,8,150,3.52,16.87
    15.2,8,150,3.435,17.3 13.3,8,245,3.84,15.41 19.2,8,175,3.845,17.05 27.3,4,66,1.935,18.9
    26,4,91,2.14,16.7 30.4,4,113,1.513,16.9 15.8,8,264,3.17,14.5 19.7,6,175,2.77,15.5 15,8,335,3.57,14.6
    21.4,4,109,2.78,18.6""".split()  # noqa: SIM905
)


def write(folder, questions, model="mpg ~ hp + wt", table=CARS, data=(), **settings):
    path = Path(folder, "case.yaml")
    Path(folder, "d.csv").write_text(table, encoding="utf-8")
    exercise = {"data": {"file": "d.csv", **dict(data)}, "model": model, **settings, "questions": questions}
    path.write_text(json.dumps(exercise, indent=1), encoding="utf-8")
    return path


def make(folder, questions, *args, **settings):
    return autograder.load(write(folder, questions, *args, **settings))


def verdicts(exercise, answers):
    """For each part answered: `verdict`, or `verdict:mistake`."""
    marks = exercise.check(answers).marks
    return [":".join(filter(None, [marks[name].verdict, marks[name].mistake])) for name in answers]
