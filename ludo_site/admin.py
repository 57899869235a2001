from ludo_site.players import admin  # noqa: F401 - importing it registers it
