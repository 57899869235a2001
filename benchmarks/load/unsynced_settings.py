"""The site on an SQLite that does not wait for the disk, as `durability` measures it."""

from ludo_site.settings import *  # noqa: F403
from ludo_site.settings import DATABASES

DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=NORMAL"
