"""What a viewer may see of a game, and how it is drawn and worded."""
