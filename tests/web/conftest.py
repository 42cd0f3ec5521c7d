import pytest
from jinja2 import FileSystemBytecodeCache

from autograder.web.app import create_app
from autograder.web.site import Site
from tests.reports.classroom import Classroom
from tests.web.visitors import Visitor, token


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    return str(tmp_path_factory.mktemp("templates"))


@pytest.fixture
def room(tmp_path):
    room = Classroom(tmp_path)
    room.hand_out()
    return room


@pytest.fixture
def app(room, compiled_templates):
    site = Site(start=room.folder, by="Prof")
    app = create_app(site)
    app.jinja_env.bytecode_cache = FileSystemBytecodeCache(compiled_templates)
    yield app
    site.course.book.close()


@pytest.fixture
def stranger(app):
    return Visitor(app)


@pytest.fixture
def bo(app, room):
    return Visitor(app, token(room, "b"))


@pytest.fixture
def instructor(app, room):
    return Visitor(app, token(room))
