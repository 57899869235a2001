"""Reads that are turned into SQL once, since building a query costs several times as much as running it."""

from collections.abc import Sequence
from typing import Any

from django.db import connection
from django.db.models import QuerySet


class CompiledRead:
    """A `values_list` query, to be run with other values in place of its filters' own, in their order."""

    def __init__(self, example: QuerySet[Any, Any]) -> None:
        self.compiler: Any = example.query.get_compiler(connection.alias)
        self.sql, _ = self.compiler.as_sql()
        self.converters = self.compiler.get_converters([column for column, *_ in self.compiler.select])

    def rows(self, values: Sequence[str | int]) -> list[Sequence[Any]]:
        with connection.cursor() as cursor:
            cursor.execute(self.sql, values)
            return list(self.compiler.apply_converters(cursor.fetchall(), self.converters))
