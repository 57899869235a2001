"""Puts together what a browser keeps for offline play."""
