"""A rating from a player's own choices, with the luck taken out."""
