"""Who is playing: accounts and guests, their names, preferences and API tokens."""
