"""What stands between a socket and Django's views, and what a web process says of its load."""
