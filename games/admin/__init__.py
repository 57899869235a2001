from games.admin import game  # noqa: F401 - importing it registers it
