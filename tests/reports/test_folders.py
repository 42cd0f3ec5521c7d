from pathlib import PurePosixPath, PureWindowsPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.reports.folders import file_name

UNSAFE = ["..", ".", "../x", "..\\x", "/etc", "C:x", "a/b", "a_b ", "a.", "NUL", "com1.txt", "a\n", "é" * 300]


@pytest.mark.parametrize("student", ["0429", "a", "ada.lovelace@example.edu", "Muñoz", "Ada Lovelace"])
def test_a_plain_id_names_its_own_folder(student):
    assert file_name(student) == student


def test_unsafe_ids_get_different_names():
    names = {file_name(student) for student in UNSAFE}
    assert len(names) == len(UNSAFE) and not names & set(UNSAFE)


@given(st.text() | st.sampled_from(UNSAFE))
def test_any_id_gives_one_harmless_name(student):
    name = file_name(student)
    assert PureWindowsPath(name).parts == PurePosixPath(name).parts == (name,)
    assert not set(name) & set('<>:"|?*\0') and name == name.strip(". ")
    assert len(name.encode()) <= 245
