"""Fitting the skill rating to simulated players. `python -m training.rating` writes `skill/fit.json`."""
