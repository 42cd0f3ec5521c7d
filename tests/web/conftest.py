import pytest

from autograder.web.app import create_app
from autograder.web.site import Site
from tests.reports.classroom import Classroom
from tests.web.visitors import Visitor, token


@pytest.fixture
def room(tmp_path):
    room = Classroom(tmp_path)
    room.hand_out()
    return room


@pytest.fixture
def app(room):
    return create_app(Site(start=room.folder, by="Prof"))


@pytest.fixture
def stranger(app):
    return Visitor(app)


@pytest.fixture
def bo(app, room):
    return Visitor(app, token(room, "b"))


@pytest.fixture
def instructor(app, room):
    return Visitor(app, token(room))
