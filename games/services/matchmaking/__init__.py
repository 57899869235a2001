"""How two people come to a duel: the queue, an invitation, or a rematch."""
