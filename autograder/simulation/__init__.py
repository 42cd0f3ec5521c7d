"""Simulated students, for the demo, the benchmarks and tests."""
