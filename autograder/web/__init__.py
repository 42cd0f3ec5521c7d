"""The served pages: practice, graded work and the instructor's desk. Thin: parse, call the library, present."""
