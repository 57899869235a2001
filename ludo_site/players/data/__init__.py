"""What the site holds about a player, and how that is exported, deleted and pruned."""
