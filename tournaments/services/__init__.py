"""Every change to a tournament is made under the lobby's pairing lock, by `changes.changing`."""
