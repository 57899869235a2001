"""Speed, load and strength, measured by hand. The tests do not run these."""

# It limits NumPy to one thread, as on the site, but only if it is imported first.
import games.computers.master  # noqa: F401
