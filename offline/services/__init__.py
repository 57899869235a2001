"""What the server does with games that were played elsewhere."""
