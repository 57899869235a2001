"""Getting better: reviews, practice, puzzles and the analysis board."""
