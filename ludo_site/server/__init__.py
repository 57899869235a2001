"""Settings from the environment, and the processes that run the site."""
