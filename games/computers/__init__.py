"""The computer players and the review. They are told a position and its roll, never a seed."""
