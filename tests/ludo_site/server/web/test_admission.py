"""Overload, with requests that hold their threads until the test lets them go, on the test's own clock."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import wraps
from types import SimpleNamespace

import pytest
from django.urls import resolve
from django.utils import translation

from core import priorities
from core.priorities import THREADS
from games.services.uptime import WHOLE_SITE
from ludo_site.server.web import admission

MOVE, DUEL_MOVE = "/games/aaaaaaaaaaaa/move/", "/api/v1/games/dddddddddddd/move/"


def on_a_loop(test):
    """On a thread of its own, since Playwright may have this thread's event loop."""

    @wraps(test)
    def run(*args, **kwargs):
        with ThreadPoolExecutor() as thread:
            thread.submit(asyncio.run, asyncio.wait_for(test(*args, **kwargs), 60)).result()

    return run


async def settle():
    for _step in range(20):
        await asyncio.sleep(0)


class Request:
    def __init__(self, app, method, path, headers, is_whole=True):
        self.incoming, self.sent = asyncio.Queue(), []
        self.incoming.put_nowait({"type": "http.request", "body": b"token=1", "more_body": not is_whole})
        self.has_thread, self.outcome, self.is_reading = False, asyncio.Future(), True
        scope = {"method": method, "path": path, "headers": headers, "request": self}
        self.task = asyncio.create_task(app(scope, self.incoming.get, self.send))

    async def send(self, message):
        self.sent.append(message)
        if not self.is_reading:
            await asyncio.Future()

    async def finish(self, status=200):
        self.outcome.set_result(status)
        await settle()


async def django(scope, body, send):
    assert body == b"token=1"
    scope["request"].has_thread = True
    return [{"type": "http.response.start", "status": await scope["request"].outcome}]


class Site(admission.Admission):
    def __init__(self, django):
        super().__init__(django)
        # asyncio would let a task that nothing refers to be collected.
        self.now, self.requests = 0, []

    async def ask(self, path, method="POST", headers=()):
        request = Request(self, method, path, headers)
        self.requests.append(request)
        await settle()
        return request

    async def crowd(self, path=MOVE, size=THREADS):
        return [await self.ask(path) for _request in range(size)]


@pytest.fixture
def site(monkeypatch):
    site = Site(django)
    site.clocked_games = {"dddddddddddd"}
    monkeypatch.setattr(admission, "time", SimpleNamespace(monotonic=lambda: site.now))
    # Only the test's clock ends a wait, however busy the machine.
    wait = asyncio.wait
    monkeypatch.setattr(asyncio, "wait", lambda futures, timeout, **how: wait(futures, **how))
    return site


@on_a_loop
async def test_clocked_games_go_first_then_other_games_then_pages(site):
    await site.ask(DUEL_MOVE), await site.ask("/")
    running = await site.crowd(size=THREADS - 2)
    waiting = [await site.ask(path) for path in ("/", MOVE, MOVE, DUEL_MOVE)]
    for number, expected in enumerate([[0, 0, 0, 1], [0, 1, 0, 1], [0, 1, 1, 1], [1, 1, 1, 1]]):
        await running[number].finish()
        assert [request.has_thread for request in waiting] == expected


@pytest.mark.parametrize("path", ["/", "/healthz", "/static/site/site.css", "/accounts/login/"])
@on_a_loop
async def test_a_crowd_of_moves_shuts_no_other_kind_out(site, path):
    moves = await site.crowd(size=3 * THREADS)
    other = await site.ask(path)
    await moves[0].finish()
    assert other.has_thread


@on_a_loop
async def test_slow_work_always_leaves_a_thread_for_a_move(site):
    for path in ("/daily/", "/accounts/signup/", "/accounts/export/", "/api/v1/analysis/"):
        await site.crowd(path)
    assert (await site.ask(MOVE)).has_thread


@on_a_loop
async def test_a_crowd_at_the_analysis_board_takes_one_thread_and_restarts_no_clock(site):
    crowd = await site.crowd("/api/v1/analysis/") + await site.crowd("/analysis/board/")
    assert sum(request.has_thread for request in crowd) == 1
    site.now = 5
    assert not await site.take_delays()
    assert (await site.ask("/")).has_thread


@on_a_loop
async def test_the_next_analysis_waits_three_times_as_long_as_the_last_took(site, monkeypatch):
    timers = []
    monkeypatch.setattr(asyncio.get_running_loop(), "call_later", lambda *timer: timers.append(timer))
    first, second = await site.crowd("/analysis/", 2)
    site.now = 0.02
    await first.finish()
    assert (first.sent[0]["status"], second.has_thread) == (200, False)
    ((seconds, wake, kind),) = timers
    assert seconds == pytest.approx(0.06)
    wake(kind)
    await settle()
    assert second.has_thread


@on_a_loop
async def test_sixty_sign_ups_in_three_seconds_all_succeed_two_at_a_time_and_restart_no_clock(site):
    sign_ups = await site.crowd("/accounts/signup/", 30)
    site.now = 3
    sign_ups += await site.crowd("/accounts/signup/", 30)
    site.now = 30
    assert not await site.take_delays()
    for request in sign_ups:
        assert sum(other.has_thread and not other.sent for other in sign_ups) <= 2
        await request.finish()
    assert [request.sent[0]["status"] for request in sign_ups] == [200] * 60


@on_a_loop
async def test_everyone_in_a_round_can_open_their_game_at_once_and_moves_still_go_first(site):
    pages = [await site.ask("/games/dddddddddddd/", "GET") for _entrant in range(64)]
    site.now = 4
    pages += [await site.ask("/live/", "GET") for _entrant in range(64)]
    assert (await site.ask(DUEL_MOVE)).has_thread
    assert await site.take_delays() == {"dddddddddddd": 0}
    for page in pages:
        await page.finish()
    assert [page.sent[0]["status"] for page in pages] == [200] * 128


@on_a_loop
async def test_the_excess_is_refused_at_once_and_logged_and_the_site_then_recovers(site, caplog):
    moves = await site.crowd(size=THREADS + 1)
    assert not await site.take_delays()
    site.now = 2
    start, body = (await site.ask(MOVE)).sent
    assert (start["status"], dict(start["headers"])[b"retry-after"]) == (503, b"2")
    assert json.loads(body["body"]) == {"code": "busy", "detail": admission.BUSY.detail}
    assert caplog.messages == ["Overloaded: refusing game requests"]
    for move in moves:
        await move.finish()
    assert (await site.ask(MOVE)).has_thread
    assert [await site.take_delays(), await site.take_delays()] == [{WHOLE_SITE: 0}, {}]


@pytest.mark.parametrize("header", [(b"accept-language", b"es-MX"), (b"cookie", b"a=b; django_language=es")])
@on_a_loop
async def test_a_refused_navigation_gets_a_page_in_its_language(site, header):
    await site.crowd("/")
    site.now = 3
    start, body = (await site.ask("/", "GET", [(b"accept", b"text/html,*/*"), header])).sent
    assert (start["status"], dict(start["headers"])[b"content-type"]) == (503, b"text/html; charset=utf-8")
    with translation.override("es"):
        assert translation.gettext(admission.BUSY.detail) in body["body"].decode()
    assert b'<html lang="es"' in body["body"]


@on_a_loop
async def test_a_request_that_has_waited_its_longest_is_refused(monkeypatch):
    site, impatient = Site(django), replace(priorities.PAGE, most_threads=1, most_wait_seconds=0.01)
    site.queues[impatient] = {}
    monkeypatch.setattr(admission, "kind_of", lambda method, path: (impatient, ""))
    first, second = await site.crowd("/", 2)
    await second.task
    await first.finish()
    assert (second.sent[0]["status"], second.has_thread, site.running.total()) == (503, False, 0)


@on_a_loop
async def test_a_request_whose_client_has_left_never_gets_a_thread(site):
    first, *_others, gone, present = await site.crowd(size=THREADS + 2)
    gone.incoming.put_nowait({"type": "http.disconnect"})
    await gone.task
    await first.finish()
    assert (gone.has_thread, gone.sent, present.has_thread) == (False, [], True)


@on_a_loop
async def test_clients_that_do_not_read_their_answers_hold_no_thread(site):
    for request in await site.crowd():
        request.is_reading = False
        await request.finish()
    assert (await site.ask(MOVE)).has_thread


@pytest.mark.parametrize(("seconds", "status", "late"), [(0, 200, False), (2, 200, True), (0, 503, True)])
@on_a_loop
async def test_a_clocked_move_that_is_slow_or_meets_an_outage_delays_only_its_game(
    site, seconds, status, late
):
    move = await site.ask(DUEL_MOVE)
    site.now = seconds
    await move.finish(status)
    assert await site.take_delays() == ({"dddddddddddd": 0} if late else {})


@on_a_loop
async def test_a_full_queue_delays_the_whole_site(site):
    await site.crowd(size=THREADS + 1)
    site.now = 2
    assert await site.take_delays() == {WHOLE_SITE: 0}


@on_a_loop
async def test_a_slow_request_counts_before_it_is_answered_and_only_in_a_clocked_game(site):
    for path in (DUEL_MOVE, MOVE, "/daily/"):
        await site.ask(path)
    site.now = 2
    assert await site.take_delays() == {"dddddddddddd": 0}


@on_a_loop
async def test_a_player_who_is_slow_to_send_a_move_holds_no_thread_and_gains_no_time(site):
    move = Request(site, "POST", DUEL_MOVE, (), is_whole=False)
    await settle()
    site.now = 20
    assert (move.has_thread, await site.take_delays()) == (False, {})
    move.incoming.put_nowait({"type": "http.request"})
    await move.finish()
    assert (move.sent[0]["status"], await site.take_delays()) == (200, {})


@on_a_loop
async def test_a_body_that_never_ends_gets_a_408_and_closes_its_connection(site, monkeypatch):
    monkeypatch.setattr(admission, "BODY_SECONDS", 0)
    move = Request(site, "POST", MOVE, (), is_whole=False)
    await move.task
    assert (move.sent[0]["status"], dict(move.sent[0]["headers"])[b"connection"]) == (408, b"close")


@on_a_loop
async def test_a_player_who_is_slow_to_read_an_answer_gains_no_time(site):
    move = await site.ask(DUEL_MOVE)
    move.is_reading = False
    await move.finish()
    site.now = 20
    assert not await site.take_delays()


@pytest.mark.parametrize(
    ("kind", "start", "ends"),
    [
        (priorities.GAME, "/games/aaaaaaaaaaaa", "/events/ /roll/ /move/ /undo/ /go/ /resign/"),
        (priorities.OPENING, "", "/games/aaaaaaaaaaaa/ /live/"),
        (priorities.GAME, "/api/v1/games/aaaaaaaaaaaa", "/ /roll/ /move/ /undo/ /go/ /resign/"),
        (priorities.PASSWORD, "/accounts", "/signup/ /login/ /email/ /confirm-email/key/ /delete/"),
        (priorities.PASSWORD, "/accounts/password", "/change/ /set/ /reset/key/1-set-password/"),
        (priorities.PASSWORD, "/admin", "/login/ /password_change/"),
        (priorities.EXPORT, "", "/accounts/export/ /admin/accounts/user/1/export/"),
        (priorities.ANALYSIS, "", "/analysis/ /analysis/board/ /api/v1/analysis/ /games/aaaaaaaaaaaa/hint/"),
        (priorities.PAGE, "", "/games/new/ /games/aaaaaaaaaaaa/review/ /accounts/password/reset/"),
    ],
)
def test_the_site_s_routes_have_the_kinds_meant_for_them(kind, start, ends):
    for end in ends.split():
        assert resolve(start + end)
        assert admission.kind_of("POST", start + end)[0] == kind
