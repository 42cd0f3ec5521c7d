import pytest

from tests.course.classroom import Classroom


@pytest.fixture
def room(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Classroom(tmp_path)


@pytest.fixture
def enrolled(room):
    room.run("roster roster.csv")
    return room
