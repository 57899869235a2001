"""Rooms: lasting groups of people, with one link."""
