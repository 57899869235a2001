"""Tournaments: knockouts and rounds, which run by themselves."""
