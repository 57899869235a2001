"""Reading and changing conversations. Nothing here takes a request."""
