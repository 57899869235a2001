"""What can be done to a room, by whom. Pages, the API and other apps all call these."""
