"""A whole deployment on loopback, for trying, testing and measuring. It is not in the wheel."""
