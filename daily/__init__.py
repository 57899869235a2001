"""The daily game: its days, attempts, leaderboards and streaks."""
