"""Overload of a real web process, whose threads all wait for a table that the test has locked."""

import socket
from contextlib import ExitStack

import pytest

from core.priorities import THREADS
from stack.site import Stack
from tests.faults import audit
from tests.live import until
from tests.ludo_site.operating import Caller, log_entries

pytestmark = pytest.mark.live


def test_one_overloaded_process_refuses_the_excess_and_no_clock_runs_out_meanwhile(has_servers):
    with Stack(workers=1, LUDO_RATE_LIMITS="off") as stack, audit.connect(stack.environment) as database:
        busy, idle = stack.webs
        ada, bram = Caller(idle.url).as_guest(), Caller(idle.url).as_guest()
        ada.post("/api/v1/queue/")
        duel = ada.read({"id": bram.post("/api/v1/queue/").json()["game"]})

        def run_out_the_clock():
            version = ada.read(duel)["version"]
            database.execute("UPDATE games_game SET acts_at = now(), due_at = now()")
            return until(lambda: (seen := ada.read(duel))["version"] > version and seen)

        def forget_earlier_breaks():
            database.execute("DELETE FROM games_delay")

        def has_had_a_break():
            return database.execute("SELECT count(*) FROM games_delay WHERE game = ''").fetchone()[0]

        with audit.connect(stack.environment) as locker, locker.transaction(), ExitStack() as crowd:
            locker.execute("LOCK daily_day")
            for _request in range(2 * THREADS):
                visitor = crowd.enter_context(socket.create_connection(("127.0.0.1", busy.port), 60))
                visitor.sendall(b"GET /daily/ HTTP/1.1\r\nHost: localhost\r\n\r\n")
            with Caller(busy.url) as late:
                refused = until(lambda: (answer := late.get("/api/v1/schema/")).is_error and answer)
                assert (refused.status_code, refused.json()["code"]) == (503, "busy")
                assert late.get("/healthz").status_code == 200
                assert late.read(duel)["status"] == "playing"
                forget_earlier_breaks()
                until(lambda: late.get("/rules/").status_code == 503 and has_had_a_break())
            assert run_out_the_clock()["status"] == "playing"
        messages = {entry["message"] for entry in log_entries(busy.log)}
        assert "Overloaded: refusing page requests" in messages
        assert any("no clock runs out" in message for message in messages)
        until(lambda: Caller(busy.url).get("/rules/").status_code == 200)
        until(lambda: forget_earlier_breaks() or run_out_the_clock()["ending"] == "void")
