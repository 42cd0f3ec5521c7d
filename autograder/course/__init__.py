"""Running a course: its students, handouts, imports, review, regrades, and the one total."""
