"""Preparing the database, and handling its outages."""

import errno
import logging
import select
import sqlite3

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import (
    DatabaseError,
    Error,
    InterfaceError,
    OperationalError,
    close_old_connections,
    connection,
)
from django.db.migrations.executor import MigrationExecutor
from psycopg import errors as postgres

from ludo_site.server import data_folder

# SQLite raises OperationalError for faults in a query too, so its outages are known by their codes.
_SQLITE_OUTAGES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_READONLY,
}


def prepare() -> None:
    """Migrate the embedded site's database; only check a deployment's. Raises ImproperlyConfigured."""
    require_utf8()
    if not settings.REDIS_URL:
        with data_folder.locked(settings.LUDO_DATA_DIR):
            if _is_behind():
                call_command("migrate", verbosity=0, interactive=False)
    elif _is_behind():
        raise ImproperlyConfigured("The database at DATABASE_URL is behind: run `ludo-site migrate`.")
    connection.close()


def require_utf8() -> None:
    """In any other encoding, PostgreSQL refuses or miscounts some names. Raises ImproperlyConfigured."""
    if connection.vendor == "postgresql":
        connection.ensure_connection()
        if (encoding := connection.connection.info.parameter_status("server_encoding")) != "UTF8":
            raise ImproperlyConfigured(
                f"The database at DATABASE_URL is in {encoding}, not UTF-8: "
                "make one with `createdb --encoding UTF8 --locale C.UTF-8 --template template0`."
            )


def _is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def is_unusable(error: Error) -> bool:
    """Whether the fault is the operator's to mend: the database is down, damaged, or closed to this user."""
    # Django wraps a refusal to make its first table twice over.
    causes = (error.__cause__, error.__context__ and error.__context__.__cause__)
    is_denied = any(isinstance(cause, postgres.InsufficientPrivilege) for cause in causes)
    return is_denied or is_outage(error) or type(error) is DatabaseError


def is_outage(error: BaseException | None) -> bool:
    """Whether this error, or one that led to it, means a database that is down or a full disk."""
    for _depth in range(10):
        if error is None:
            break
        if isinstance(error, Error):
            cause = error.__cause__
            if isinstance(cause, sqlite3.Error):
                return (getattr(cause, "sqlite_errorcode", 0) & 0xFF) in _SQLITE_OUTAGES
            if isinstance(error, OperationalError | InterfaceError):
                return True
            if isinstance(cause, postgres.ReadOnlySqlTransaction):
                return True
        elif isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            return True
        error = error.__cause__ or error.__context__
    return False


def log_failure(log: logging.Logger, name: str, error: Exception) -> None:
    """For work in the background, which tries again. An outage needs no traceback."""
    if is_outage(error):
        log.warning("The %s cannot use the database: %s", name, type(error).__name__)
    else:
        log.error("The %s failed", name, exc_info=error)


def drop_if_closed(**signal: object) -> None:
    """Close this thread's connection if PostgreSQL has, so that the next query opens a new one.

    An idle connection has something to read only when the server has closed it. Looking costs a few
    microseconds, where CONN_HEALTH_CHECKS would cost each request a query.
    """
    raw = connection.connection
    if raw is None or connection.vendor != "postgresql" or connection.in_atomic_block:
        return
    if not raw.closed:
        poll = select.poll()
        poll.register(raw.fileno(), select.POLLIN)
        if not poll.poll(0):
            return
    connection.close()


def refresh() -> None:
    """Do for a task or a loop what the start of a request does."""
    if not connection.in_atomic_block:
        drop_if_closed()
        close_old_connections()
