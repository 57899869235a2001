"""What stands between a socket and Django's views, and how a web process tells of its health."""
