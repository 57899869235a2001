"""A room's league: its members, ranked among themselves by their daily attempts."""
