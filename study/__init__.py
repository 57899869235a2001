"""Learning from a game: its review."""
