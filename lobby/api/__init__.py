"""The lobby's calls."""
