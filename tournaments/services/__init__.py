"""Every change to a tournament is made with its row locked, by `changes.changing`."""
