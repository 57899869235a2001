"""A site on loopback, and simulated pages and bots to visit it."""
