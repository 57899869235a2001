"""Measuring the computers and their reviews by simulated games, for the tests and the benchmarks."""
