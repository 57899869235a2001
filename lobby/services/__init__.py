"""The lobby's reads and writes, beneath its pages, API and tasks."""
