"""The calls for reviews, analysis and puzzles."""
