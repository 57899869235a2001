"""The site under simulated players, beside a bare Django view: `python -m benchmarks.load`."""
