"""The REST API for games. Its shapes are public; see docs/api.md."""
