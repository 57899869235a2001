"""Playing Ludo: the engine, the computers, and the stored games with their pages and API."""
