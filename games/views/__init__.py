"""The pages and fragments of games."""
