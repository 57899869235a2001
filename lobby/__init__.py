"""How people find each other: the queues, tables and ratings."""
