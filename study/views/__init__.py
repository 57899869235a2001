"""The pages of reviews, habits, puzzles and the analysis board."""
