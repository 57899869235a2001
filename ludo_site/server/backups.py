"""The whole site in one file, which either database can write and either can read.

The file is gzipped JSON lines: a header, then for each table its columns and its rows, then an end mark.
Tables are read and written as the header's migrations define them, so an old backup restores into new code.
A CommandError leaves the database's rows as they were.
"""

import base64
import datetime as dt
import gzip
import hashlib
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader
from itertools import islice, takewhile
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, JSONField, Model

from ludo_site.server import data_folder

FORMAT = 1
BATCH = 1000
END = {"end": True}

Migrations = list[tuple[str, str]]


def write(target: IO[bytes]) -> int:
    """Save the site as it stood at one instant, without holding up play. Returns the number of rows."""
    with _snapshot(), gzip.open(target, "wt", compresslevel=6) as file:
        loader = MigrationLoader(connection)
        applied = sorted(key for key in loader.applied_migrations if key in loader.graph.nodes)
        if not applied:
            raise CommandError("There is no site to back up: check LUDO_DATA_DIR and DATABASE_URL.")
        if {*loader.applied_migrations} - {*loader.disk_migrations, *_squashed(loader)}:
            raise CommandError("The database is newer than this version of the site: upgrade it first.")
        header = {"ludo_backup": FORMAT, "migrations": applied, "secret_digest": _digest(settings.SECRET_KEY)}
        if secret := data_folder.kept_secret(settings.LUDO_DATA_DIR):
            # Sessions are signed with it, and a guest who loses a session loses their games.
            header["secret"] = secret
        print(json.dumps(header), file=file)
        count = 0
        for table, model in _tables(loader, applied).items():
            names = [field.attname for field in _columns(model)]
            print(json.dumps({"table": table, "fields": names}), file=file)
            for row in model._base_manager.order_by().values_list(*names).iterator(BATCH):
                print(json.dumps(row, default=_as_text), file=file)
                count += 1
        print(json.dumps(END), file=file)
    return count


def restore(source: BufferedReader) -> tuple[int, bool]:
    """Fill a site that has no players yet. Returns the number of rows, and whether sessions still work."""
    try:
        with _unzipped(source) as file:
            lines = map(json.loads, file)
            header = next(lines, None)
            if not isinstance(header, dict) or header.get("ludo_backup") != FORMAT:
                raise CommandError("This is not a backup that this version of the site can read.")
            applied = [(app, name) for app, name in header["migrations"]]
            _refuse_a_site_in_use()
            _migrate_to(applied)
            count = _fill(_tables(MigrationLoader(connection), applied), lines)
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError, KeyError):
        raise CommandError("The file is damaged, or is not a backup. Nothing was restored.") from None
    except (DataError, IntegrityError) as error:
        reason = str(error).partition("\n")[0]
        raise CommandError(f"The database refused a row, so nothing was restored: {reason}") from None
    call_command("migrate", verbosity=0, interactive=False)
    keys = [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]
    if "secret" in header:
        data_folder.keep_secret(settings.LUDO_DATA_DIR, header["secret"])
        keys.append(header["secret"])
    return count, header["secret_digest"] in map(_digest, keys)


def _unzipped(source: BufferedReader) -> BufferedReader | gzip.GzipFile:
    """Some browsers unzip what they download."""
    return source if source.peek(1).startswith(b"{") else gzip.open(source)


@contextmanager
def _snapshot() -> Iterator[None]:
    connection.ensure_connection()
    if connection.vendor == "sqlite":
        # The site's own mode would take the write lock. The next connection has it again.
        connection.transaction_mode = "DEFERRED"  # type: ignore[attr-defined]
    try:
        with transaction.atomic():
            if connection.vendor == "postgresql":
                with connection.cursor() as cursor:
                    cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    finally:
        connection.close()


def is_backup(path: Path) -> bool:
    """Whether it is a file that starts as a backup does, or an empty one."""
    if not path.is_file():
        return False
    try:
        with path.open("rb") as source, _unzipped(source) as file:
            return file.read(14) in (b"", b'{"ludo_backup"')
    except (OSError, EOFError, zlib.error):
        return False


def _squashed(loader: MigrationLoader) -> Migrations:
    return [key for migration in loader.disk_migrations.values() for key in migration.replaces]


def _tables(loader: MigrationLoader, applied: Migrations) -> dict[str, type[Model]]:
    apps = loader.project_state(applied).apps
    models = apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if model._meta.managed and not model._meta.proxy}


def _columns(model: type[Model]) -> list[Field]:
    return [field for field in model._meta.local_concrete_fields if not field.generated]


def _as_text(value: object) -> str:
    """What each field's `to_python` reads back exactly. Django's own encoder would drop microseconds."""
    if isinstance(value, dt.date | dt.time):
        return value.isoformat()
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return str(value)


def _digest(key: object) -> str:
    return hashlib.sha256(f"backup {key}".encode()).hexdigest()[:16]


def _refuse_a_site_in_use() -> None:
    users = get_user_model()
    if users._meta.db_table in connection.introspection.table_names() and users._base_manager.exists():
        raise CommandError("This site already has players. Restore into a new LUDO_DATA_DIR or DATABASE_URL.")


def _migrate_to(applied: Migrations) -> None:
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    if not {*applied} <= {*graph.nodes}:
        raise CommandError("The backup is newer than this version of the site: upgrade it first.")
    if not {*executor.loader.applied_migrations} & {*graph.nodes} <= {*applied}:
        raise CommandError("The backup is older than this database. Restore into one that is not migrated.")
    latest = [
        key for key in applied if not any(child.key in applied for child in graph.node_map[key].children)
    ]
    executor.migrate(latest)


@transaction.atomic
def _fill(tables: dict[str, type[Model]], lines: Iterator[Any]) -> int:
    # An unused site has rows too: permissions, groups and the first days.
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), [*tables]))
    count, heading = 0, next(lines, None)

    def is_row(line: Any) -> bool:
        nonlocal heading
        heading = line
        return isinstance(line, list)

    while heading != END:
        if not isinstance(heading, dict):
            raise EOFError
        model, names, heading = tables[heading["table"]], heading["fields"], None
        count += _insert(model, names, takewhile(is_row, lines))
    # Reading to the very end makes gzip check its checksum.
    if next(lines, None) is not None:
        raise EOFError
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [*tables.values()]):
            cursor.execute(statement)
    return count


def _insert(model: type[Model], names: list[str], rows: Iterator[list[Any]]) -> int:
    """In plain SQL, because saving a model would stamp its `auto_now` fields afresh."""
    by_name = {field.attname: field for field in _columns(model)}
    fields, quote = [by_name[name] for name in names], connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    insert = (
        f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    )
    count = 0
    with connection.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(
                insert, [[_for_saving(*pair) for pair in zip(fields, row, strict=True)] for row in batch]
            )
            count += len(batch)
    return count


def _for_saving(field: Field, value: Any) -> Any:
    if isinstance(value, str) and not isinstance(field, JSONField):
        value = field.to_python(value)
    return field.get_db_prep_save(value, connection)
