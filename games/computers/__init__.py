"""The computer players and the review. They are told a position and a die, never a seed."""
