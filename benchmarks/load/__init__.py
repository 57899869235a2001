"""The site under simulated players, beside a small Django view: `python -m benchmarks.load`."""
