"""Keeps the parts of an open page up to date. `ludo_site.server.live` holds the connections."""
