"""Outages at moments that a stopped server cannot be made to hit. test_stack.py stops the real one."""

import sqlite3

import pytest
from django.db import OperationalError, connection

from ludo_site.server import database


def full_disk():
    cause = sqlite3.OperationalError("database or disk is full")
    cause.sqlite_errorcode = sqlite3.SQLITE_FULL
    error = OperationalError(*cause.args)
    error.__cause__ = cause
    return error


def test_a_session_that_cannot_be_saved_gives_try_again(client, owner, settings):
    def refuse_session_writes(execute, sql, *rest):
        if sql.startswith('UPDATE "django_session"'):
            raise full_disk()
        return execute(sql, *rest)

    client.force_login(owner)
    settings.SESSION_SAVE_EVERY_REQUEST = True
    with connection.execute_wrapper(refuse_session_writes):
        answer = client.get("/api/v1/games/")
    assert (answer.status_code, answer.json()["code"], answer["Retry-After"]) == (503, "unavailable", "2")


def test_a_faulty_query_is_no_outage(db):
    with pytest.raises(Exception, match="nowhere") as raised, connection.cursor() as cursor:
        cursor.execute("SELECT * FROM nowhere")
    assert not database.is_outage(raised.value)
