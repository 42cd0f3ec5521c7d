"""Arrays in, tidy results out. Knows nothing of exercises."""
