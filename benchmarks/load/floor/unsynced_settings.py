"""The site on an SQLite that does not wait for the disk."""

from ludo_site.settings import DATABASES

from .settings import *  # noqa: F403

DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=NORMAL"
