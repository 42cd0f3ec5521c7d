"""Reading tables and YAML, R expressions and formulas, and a student's rows."""
