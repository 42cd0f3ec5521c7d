"""The served pages: practice, graded work and the instructor's. They parse, call the library and present."""
