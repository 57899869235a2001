"""Holds live connections open on the event loop, with no thread or database connection of their own."""
