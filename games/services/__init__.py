"""Every write to a game. Pages, the API and tasks are thin callers of these."""
