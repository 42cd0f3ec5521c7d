import pytest

from tests.reports.classroom import Classroom


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path)
