"""A whole deployment on one machine, for developers and tests."""
