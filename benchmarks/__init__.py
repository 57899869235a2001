"""Speed, load and strength, as figures for docs/performance.md: `python -m benchmarks --help`."""

# It limits NumPy to one thread, as on the site, but only if it is imported first.
import games.computers.master  # noqa: F401
