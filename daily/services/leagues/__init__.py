"""Leagues: a group of accounts, ranked among themselves by their daily attempts."""
