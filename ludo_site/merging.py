"""A guest who signs up or signs in keeps their games."""
