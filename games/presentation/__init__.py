"""How a game is drawn and worded. It takes plain values, and imports no model or service."""
