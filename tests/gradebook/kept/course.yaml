timezone: America/Chicago
assignments:
  hw:
    exercises: [sums, line, essay]
    due: 2027-02-10 23:59
    late: {per_day: 10%}
    attempts: 2
    keep: best
  own:
    exercises: [own]
