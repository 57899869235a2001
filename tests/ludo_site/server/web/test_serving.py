"""The embedded site, as one real process with its rate limits on."""

import re
import resource
import socket
from contextlib import ExitStack

import pytest

from core import limits
from stack.site import Web, environment_with
from tests.accounts.signing import PASSWORD
from tests.faults import audit
from tests.live import until
from tests.ludo_site.operating import Caller, log_entries, page_socket

pytestmark = pytest.mark.live

JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def environment(prepared_folder):
    return environment_with(LUDO_DATA_DIR=str(prepared_folder()), LUDO_LOG_LEVEL="info")


@pytest.fixture(scope="module")
def web(environment, tmp_path_factory):
    with Web(tmp_path_factory.mktemp("logs") / "web.log", environment) as web:
        yield web


@pytest.fixture
def caller(web):
    caller = Caller(web.url).as_guest()
    yield caller
    caller.close()


def send_raw(web, request):
    connection = socket.create_connection(("127.0.0.1", web.port), timeout=60)
    connection.sendall(request)
    return connection


def open_stream(web, game, headers=""):
    return send_raw(
        web, f"GET /games/{game['id']}/events/ HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n".encode()
    )


def status_of(connection):
    return int(connection.recv(4096).split()[1])


@pytest.mark.parametrize(
    "framed", [bytes, lambda body: iter([body[:9], body[9:]])], ids=["length", "chunked"]
)
def test_a_body_may_be_64_kib_and_no_more(caller, framed):
    body = b'{"mode": "quick"}'.ljust(64 * 1024)
    assert caller.post("/api/v1/games/", content=framed(body), headers=JSON).status_code == 201
    for too_large in (body + b" ", body * 100):
        answer = caller.post("/api/v1/games/", content=framed(too_large), headers=JSON)
        assert (answer.status_code, answer.json()["code"]) == (413, "too_large")
    assert caller.post("/games/new/", content=framed(body + b" ")).status_code == 413
    assert len(caller.get("/api/v1/games/").json()["results"]) == 1


def test_slow_senders_hold_no_thread(web, caller):
    half = b"POST /api/v1/games/ HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    half += f"Authorization: {caller.headers['Authorization']}\r\nContent-Length: 17\r\n\r\n{{".encode()
    with ExitStack() as opened:
        slow = [opened.enter_context(send_raw(web, half)) for _sender in range(20)]
        assert caller.get("/healthz").status_code == 200
        slow[0].sendall(b'"mode": "quick"}')
        assert status_of(slow[0]) == 201


@pytest.mark.parametrize(
    "target", [b"/?q=\xff", b"/%ff", b"/%00", b"/static/%00", b"*", b"/static/../secret-key"]
)
def test_a_strange_address_is_no_server_error(web, target):
    with send_raw(web, b"GET %s HTTP/1.1\r\nHost: localhost\r\n\r\n" % target) as connection:
        assert status_of(connection) in (400, 404)


def test_another_host_is_refused_with_the_setting_to_change(caller):
    answer = caller.get("/", headers={"Host": "elsewhere.example"})
    assert answer.status_code == 400
    assert "LUDO_SITE_URL" in answer.text
    assert (
        caller.get(
            f"/games/{caller.new_game()['id']}/events/", headers={"Host": "elsewhere.example"}
        ).status_code
        == 400
    )


def test_one_address_can_hold_only_so_many_streams_and_websockets_whatever_it_claims_to_be(web, caller):
    game = caller.new_game()
    with ExitStack() as opened:
        assert opened.enter_context(page_socket(caller)).is_accepted
        for number in range(limits.OPEN_STREAMS - 1):
            connection = opened.enter_context(
                open_stream(web, game, f"X-Forwarded-For: 10.0.0.{number % 250}\r\n")
            )
            assert status_of(connection) == 200
        refused = caller.get(f"/games/{game['id']}/events/")
        assert (refused.status_code, refused.json()["code"]) == (429, "rate_limited")
        assert "Retry-After" in refused.headers
        with page_socket(caller) as page:
            assert not page.is_accepted
        assert caller.act(game)["version"] > game["version"]

    def is_let_in():
        with open_stream(web, game) as connection:
            return status_of(connection) == 200

    until(is_let_in)


def test_an_export_is_sent_in_pieces_and_arrives_whole(web):
    with Caller(web.url) as browser:
        game = browser.start_game_in_browser()
        export = browser.post("/accounts/export/")
    assert export.headers["Transfer-Encoding"] == "chunked"
    assert [each["id"] for each in export.json()["games"]] == [game["id"]]


def test_a_new_password_ends_the_websockets_of_the_accounts_other_devices(web):
    def send(browser, page, **form):
        browser.get(f"/accounts/{page}/")
        form["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
        assert browser.post(f"/accounts/{page}/", data=form).is_redirect

    with Caller(web.url) as here, Caller(web.url) as there:
        send(here, "signup", username="dora", password1=PASSWORD, password2=PASSWORD)
        send(there, "login", login="dora", password=PASSWORD)
        game = there.start_game_in_browser()
        with page_socket(there) as page:
            page.follow_board(game)
            send(here, "password/change", oldpassword=PASSWORD, password1="a new one", password2="a new one")
            assert page.next_version() is None


def test_static_files_are_compressed_and_cached_for_long(caller):
    sheet = caller.get(re.search(r'"(/static/site/site\.\w+\.css)"', caller.get("/").text)[1])
    assert sheet.headers["Cache-Control"] == "max-age=315360000, public, immutable"
    assert sheet.headers["Content-Encoding"] in ("gzip", "br")


def test_the_request_log_gives_routes_and_no_links_or_tokens(web, caller):
    caller.get("/invite/k3v9x2m7q1ab/")
    caller.get("/accounts/password/reset/key/1-sesame/?next=sesame")
    routes = [entry.get("route") for entry in log_entries(web.log)]
    assert "/invite/<slug:code>/" in routes
    for secret in ("k3v9x2m7q1ab", "sesame", caller.headers["Authorization"].split()[1]):
        assert secret not in web.log.read_text()


def test_a_game_whose_task_always_fails_holds_up_no_other(web, environment, caller):
    broken, sound = caller.new_game(), caller.new_game()
    with audit.connect(environment) as database:
        database.execute(
            "UPDATE games_game SET position = '?', acts_at = created_at, due_at = created_at WHERE id = ?",
            [broken["id"]],
        )
        until(
            lambda: (
                sum("errors" in entry and "wake" in entry["message"] for entry in log_entries(web.log)) >= 2
            )
        )
        for _turn in range(3):
            sound = caller.wait_for_turn(caller.finish_turn(sound))
        assert broken["id"] in web.log.read_text()
        database.execute("UPDATE games_game SET due_at = NULL WHERE id = ?", [broken["id"]])


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux, to limit a running process")
def test_a_full_disk_gives_try_again_and_loses_nothing(web, caller):
    game = caller.new_game()
    usual = resource.prlimit(web.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(web.process.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    try:
        refused = caller.try_to_act(game)
        assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
        assert "Retry-After" in refused.headers
        until(lambda: caller.get("/healthz").status_code == 503)
    finally:
        resource.prlimit(web.process.pid, resource.RLIMIT_FSIZE, usual)
    assert caller.get("/healthz").status_code == 200
    assert caller.read(game) == game
    assert caller.act(game)["version"] == game["version"] + 1
