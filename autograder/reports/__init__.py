"""Self-contained HTML pages and plots: problem sheets, solutions, feedback and the class report."""
