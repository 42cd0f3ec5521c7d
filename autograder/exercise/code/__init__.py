"""The R and Python code of a worked solution. We only write it: a student reads it and runs it."""

from autograder.exercise.code.script import python_code, r_code

__all__ = ["python_code", "r_code"]
