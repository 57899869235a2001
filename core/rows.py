"""Plain SQL, for the few statements that every move makes.

The ORM takes several times longer to build one of these than the database takes to run it.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

M = TypeVar("M", bound=Model)

# Rows in one statement. SQLite takes only 32,766 values.
INSERT_BATCH = 1000

# By kind of field. SQLite gives a boolean as a number, and a time with no zone. Both databases give UTC.
_READ: dict[str, Callable[[Any], Any]] = {
    "BooleanField": bool,
    "DateTimeField": lambda moment: moment.replace(tzinfo=UTC),
    "JSONField": json.loads,
}


class Columns(Generic[M]):
    """A model's columns, or only some. Its other fields are then read if something asks for them."""

    def __init__(self, model: type[M], only: Sequence[str] = ()) -> None:
        fields = [field for field in model._meta.fields if not only or field.name in only]
        self.model, self.names = model, [field.attname for field in fields]
        self.readers = [_READ.get(field.get_internal_type()) for field in fields]
        self.sql = ", ".join(f'{model._meta.db_table}."{field.column}"' for field in fields)

    def take(self, row: list[Any]) -> M:
        """Make an instance from the start of a row, and remove those values from it."""
        values = [
            value if read is None or value is None else read(value)
            for read, value in zip(self.readers, row, strict=False)
        ]
        del row[: len(values)]
        return self.model.from_db(DEFAULT_DB_ALIAS, self.names, values)

    def first(self, clauses: str, values: Sequence[Any]) -> M | None:
        """`clauses` is the SQL that follows the table's name."""
        found = select(f"SELECT {self.sql} FROM {self.model._meta.db_table} {clauses}", values)
        return self.take(found[0]) if found else None


def select(sql: str, values: Sequence[Any]) -> list[list[Any]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, values)
        return [[*row] for row in cursor.fetchall()]


def update(model: type[Model], values: Mapping[str, Any], **where: str | int) -> int:
    """Returns the number of rows that matched."""
    connection, field = connections[DEFAULT_DB_ALIAS], {field.name: field for field in model._meta.fields}
    changes = ", ".join(f'"{field[name].column}" = %s' for name in values)
    conditions = " AND ".join(f'"{field[name].column}" = %s' for name in where)
    prepared = [field[name].get_db_prep_save(value, connection) for name, value in values.items()]
    with connection.cursor() as cursor:
        sql = f"UPDATE {model._meta.db_table} SET {changes} WHERE {conditions}"
        cursor.execute(sql, [*prepared, *where.values()])
        return cursor.rowcount


def insert(instances: Sequence[Model]) -> None:
    """For a model whose ids the database gives. The instances do not learn theirs."""
    if not instances:
        return
    connection, meta = connections[DEFAULT_DB_ALIAS], instances[0]._meta
    fields = [field for field in meta.fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    row = f"({', '.join(['%s'] * len(fields))})"
    with connection.cursor() as cursor:
        for start in range(0, len(instances), INSERT_BATCH):
            batch = instances[start : start + INSERT_BATCH]
            places = ", ".join([row] * len(batch))
            values = [
                field.get_db_prep_save(getattr(each, field.attname), connection)
                for each in batch
                for field in fields
            ]
            cursor.execute(f"INSERT INTO {meta.db_table} ({columns}) VALUES {places}", values)
