"""One student's version of an exercise: its key, and the marking of their answers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from autograder.data.frame import Frame
from autograder.errors import unknown
from autograder.exercise import presenting
from autograder.exercise.handed import Handed
from autograder.exercise.question import Question
from autograder.exercise.sheet import Sheet, Solution
from autograder.marking.answer import Style, Typed, as_text
from autograder.marking.carrying import Trail
from autograder.marking.graph import Values
from autograder.marking.marks import Mark, Result, Verdict
from autograder.marking.rules import Finding, Marker, read
from autograder.marking.workings import gives

if TYPE_CHECKING:
    from autograder.exercise.exercise import Exercise


class Reading(NamedTuple):
    readable: bool
    text: str
    """The value as it was read, or what to type instead."""


class Variant:
    def __init__(self, exercise: Exercise, handed: Handed) -> None:
        self.exercise = exercise
        self.handed = handed
        self.frame = exercise.everyone
        if self.frame is not None and handed.rows is not None:
            self.frame = Frame(self.frame.table, np.array(handed.rows, dtype=np.intp))

    @cached_property
    def values(self) -> dict[str, Values]:
        """Each question's graph on this student's data."""
        values: dict[str, Values] = {}
        for id, question in self.exercise.questions.items():
            values[id] = question.evaluated(self.frame, self.handed.letters.get(id), values)
        return values

    def _parts(self) -> Iterator[tuple[str, Question, str, Values]]:
        for name, (question, part) in self.exercise.places.items():
            yield name, question, part, self.values[question.id]

    def key(self) -> dict[str, Any]:
        key = {}
        for name, question, part, values in self._parts():
            with question.placing():
                if (answer := question.scheme.answers[part]).form != "text":
                    key[name] = answer.key(values[part], part, values)
        return key

    def key_text(self) -> dict[str, str]:
        """As one would type it. A part that a person marks has none."""
        texts = dict.fromkeys(self.key(), "")
        for name, question, part, values in self._parts():
            if name in texts:
                texts[name] = question.scheme.answers[part].text(values[part], part, values)
        return texts

    def check(self, answers: Mapping[str, object]) -> Result:
        texts = self._texts(answers)
        style = self._style(texts)
        trails: dict[str, Trail] = {}
        marks: dict[str, Mark] = {}
        for id, question in self.exercise.questions.items():
            trail = Trail(question.scheme, self.values[id], self.handed.printed.get(id, {}))
            trail.inherit(trails)
            names = self.exercise.names[id]
            found = Marker(trail, {part: texts[name] for part, name in names.items()}, style).marks()
            marks.update({name: found[part] for part, name in names.items()})
            trails[id] = trail
        return Result(marks, texts)

    def _texts(self, answers: Mapping[str, object]) -> dict[str, str]:
        texts = dict.fromkeys(self.exercise.places, "")
        for typed_name, answer in answers.items():
            name = typed_name if typed_name in texts else self.exercise.part_names.find(str(typed_name))
            if name is None:
                raise unknown("part", str(typed_name), texts)
            texts[name] = answer if isinstance(answer, str) else as_text(answer)
        return texts

    def _style(self, texts: Mapping[str, str]) -> Style:
        return Style([texts[name] for name in self.exercise.with_numbers])

    def _read(self, answers: Mapping[str, object]) -> Iterator[tuple[str, Question, str, Typed | Finding]]:
        texts = self._texts(answers)
        style = self._style(texts)
        for name, question, part, values in self._parts():
            if texts[name].strip():
                yield name, question, part, read(question.scheme, values, part, texts[name], style)

    def readings(self, answers: Mapping[str, object]) -> dict[str, Reading]:
        """How each answer will be read. It tells nothing of the key."""
        readings = {}
        for name, question, part, typed in self._read(answers):
            if isinstance(typed, Finding):
                readings[name] = Reading(typed.verdict is not Verdict.UNREADABLE, typed.message)
            else:
                text = question.scheme.answers[part].text(typed.value, part, self.values[question.id])
                readings[name] = Reading(True, f"{text}. {typed.doubt}" if typed.doubt else text)
        return readings

    def matching(self, answers: Mapping[str, object], parts: Iterable[str]) -> set[str]:
        """Those of these parts whose answers match this key outright."""
        return {
            name
            for name, question, part, typed in self._read({name: answers.get(name) for name in parts})
            if isinstance(typed, Typed)
            and gives(self.values[question.id], part, question.scheme.answers[part], typed.value)
        }

    def numbers(self, answers: Mapping[str, object]) -> dict[str, float]:
        return {
            name: typed.value
            for name, _, _, typed in self._read(
                {name: answers.get(name) for name in self.exercise.with_numbers}
            )
            if isinstance(typed, Typed) and isinstance(typed.value, float)
        }

    def csv(self) -> str:
        return self.frame.table.csv(self.frame.rows) if self.frame else ""

    def sheet(self) -> Sheet:
        return presenting.sheet(self)

    def solution(self) -> Solution:
        return presenting.solution(self)
