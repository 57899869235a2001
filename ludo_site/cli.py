"""The `ludo-site` command, which is also `manage.py`."""

import gc
import logging
import os
import sys

import django
from django.conf import settings
from django.core import management
from django.core.exceptions import ImproperlyConfigured
from django.db import Error, connection

# These use only the engine and the computers, so they load no settings, data folder or app.
STANDALONE = {"verify", "advise"}
# Any other command finds the embedded database made and up to date.
LEAVE_THE_DATABASE_ALONE = {
    *("backup", "restore", "serve", "worker"),
    *("makemigrations", "migrate", "showmigrations", "sqlmigrate", "dbshell"),
    *("check", "collectstatic", "compilemessages", "makemessages", "spectacular"),
}


def main() -> None:
    name = sys.argv[1] if len(sys.argv) > 1 else "help"
    try:
        if name in STANDALONE:
            _run_standalone(name)
        else:
            _run_with_the_site(name)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


def _run_standalone(name: str) -> None:
    settings.configure(USE_I18N=False)
    command = management.load_command_class("games", name)
    command.requires_system_checks = []
    command.run_from_argv(sys.argv)


def _run_with_the_site(name: str) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ludo_site.settings")
    # The data folder may be one that others can read, and SQLite's file holds unrevealed dice.
    os.umask(0o077)
    # Loading makes many objects and little garbage, so collecting meanwhile only slows the start.
    gc.disable()
    django.setup()
    gc.freeze()
    # A request or a migration makes far more objects than the usual threshold, and frees most of them itself.
    gc.set_threshold(20_000)
    gc.enable()
    logging.captureWarnings(True)
    from ludo_site.server import database

    uses_data = name in management.get_commands().keys() - LEAVE_THE_DATABASE_ALONE
    wants_help = {"-h", "--help"} & {*sys.argv}
    try:
        if uses_data and not settings.REDIS_URL and not wants_help:
            database.prepare()
        elif name in ("migrate", "restore") and not wants_help:
            database.require_utf8()
        management.execute_from_command_line()
    except Error as error:
        if not database.is_unusable(error):
            raise
        where = "at DATABASE_URL" if connection.vendor == "postgresql" else "in LUDO_DATA_DIR"
        reason = str(error).partition("\n")[0]
        sys.exit(f"Cannot use the database {where}: {reason}")
