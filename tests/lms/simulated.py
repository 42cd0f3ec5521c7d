"""One simulated class, with scores known without the engine."""

import random
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

EXERCISE = Path(__file__).with_name("plants.yaml")

# From R: lm(height ~ shade) has slope -1.158741 on 10 df, p = 1.7e-08, and TukeyHSD parts all three beds.
SPELLINGS = {
    "shade.estimate": {"-1.159": 1, "-1.16": 1, "-1.1587 cm a unit": 1, "57.3": 0, "": 0},
    "shade.df": {"10": 1, "df = 10": 1, "11": 0},
    "shade.p": {"1.7e-08": 1, "< 0.001": 1, "<0.0001": 1, "p<.001": 1},
    "shade.decision": {"reject": 1, "Reject H0": 1, "fail to reject": 0, "": 0},
    "beds.differ": {
        "east-north, east-west, north-west": 1,
        "east-north; east-west; north-west": 1,
        "none": 0,
    },
}
PARTS = list(SPELLINGS)
FIRST_NAMES = ["Ansa", "Zoë", "Jean-Luc", "Mary Ann"]
LAST_NAMES = ["Muñoz", "O'Neil", "Sum", "van der Berg", "Köhler"]


class Student(NamedTuple):
    number: int
    first: str
    last: str
    answers: dict

    name = property(lambda self: f"{self.first} {self.last}")
    id = property(lambda self: f"S{self.number:04}")
    lms_id = property(lambda self: str(71001 + self.number))
    participant = property(lambda self: str(124000 + self.number))
    username = property(lambda self: f"user_{self.number}")
    email = property(lambda self: f"u{self.number}@example.org")
    time = property(lambda self: datetime(2027, 2, 13, 1, 20, tzinfo=UTC) + timedelta(hours=self.number))
    score = property(lambda self: sum(SPELLINGS[part][text] for part, text in self.answers.items()))
    lines = property(lambda self: [f"{part}: {text}" for part, text in self.answers.items()])


def _class():
    rng = random.Random(5)
    people = [(first, last) for first in FIRST_NAMES for last in LAST_NAMES]
    return [
        Student(number, *person, {part: rng.choice(list(texts)) for part, texts in SPELLINGS.items()})
        for number, person in enumerate(people)
    ]


CLASS = _class()
