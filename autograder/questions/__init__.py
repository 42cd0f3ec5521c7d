"""Each kind of question: its quantities, mistakes, wording and plots."""
