"""A real deployment: PostgreSQL, Redis, two web processes and a worker, and nginx in front."""

import os
import re
import shutil
import signal
import socket
import ssl
import subprocess
import sys
from collections import Counter
from contextlib import ExitStack, contextmanager

import httpx
import pytest
from celery import Celery

from core import limits
from stack.servers import Server, free_port
from stack.site import Stack, Web, environment_with
from tests.accounts import push_service
from tests.faults import audit
from tests.live import ROOT, until
from tests.ludo_site.operating import (
    STAFF_SESSION,
    Caller,
    in_shell,
    log_entries,
    page_socket,
    refusal,
    roll_on_the_page,
    run,
)

pytestmark = pytest.mark.live


@pytest.fixture(scope="module")
def stack(has_servers):
    with Stack(workers=1, LUDO_PROXY_COUNT="1", LUDO_PUSH_HOSTS="127.0.0.1") as stack:
        yield stack


@pytest.fixture(scope="module")
def staff(stack):
    return Caller(stack.webs[0].url, cookies={"sessionid": in_shell(stack.environment, STAFF_SESSION)})


@pytest.fixture
def ada(stack):
    return Caller(stack.webs[0].url).as_guest()


@pytest.fixture
def bram(stack):
    return Caller(stack.webs[1].url).as_guest()


@contextmanager
def stopped(server):
    server.stop()
    try:
        yield
    finally:
        server.start()


def shown(staff, name):
    return re.search(f'id="{name}">(.*?)</td>', staff.get("/admin/status/").text)[1]


def sign_in_wrongly(url, name, address):
    with Caller(url, headers={"X-Forwarded-For": address}) as browser:
        browser.get("/accounts/login/")
        form = {"login": name, "password": "wrong", "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        return browser.post("/accounts/login/", data=form)


def test_two_people_play_a_whole_duel_across_two_web_processes(ada, bram):
    ada.post("/api/v1/queue/")
    game_id = bram.post("/api/v1/queue/").json()["game"]
    assert ada.get("/api/v1/queue/").json()["game"] == game_id
    game = ada.read({"id": game_id})
    players = [ada, bram] if game["you"] == [0] else [bram, ada]
    with players[0].versions(game) as first, players[1].versions(game) as second:
        while True:
            assert next(first) == next(second) == game["version"]
            if game["status"] == "finished":
                break
            game = players[game["turn"]].act(game)
    assert game["ending"] == "home"
    assert ada.read(game)["seats"] == bram.read(game)["seats"]


def test_a_worker_plays_the_computer_and_reviews_the_game(ada, bram):
    game = ada.finish_turn(ada.new_game())
    with bram.versions(game) as versions:
        assert any(version > game["version"] for version in versions)
    ada.post(f"/api/v1/games/{game['id']}/resign/").raise_for_status()
    until(lambda: bram.get(f"/api/v1/games/{game['id']}/review/").status_code == 200, 120)


def test_a_worker_sends_an_alert_while_others_hang_and_every_process_has_one_key(stack, ada, bram):
    with push_service.running() as service, audit.connect(stack.environment) as database:
        hanging, healthy = service.subscribe(ada), service.subscribe(bram)
        hanging.answers = [push_service.HANG] * 100
        queue = """INSERT INTO accounts_alert
            (user_id, subscription_id, kind, tag, page, place, language, title, body,
            expires_at, due_at, failures)
            SELECT user_id, id, 'turn', n, '/', '', 'en', 'Go', '', now() + '1 hour', now(), 0
            FROM accounts_subscription, generate_series(1, %s) n WHERE endpoint = %s"""
        database.execute(queue, [40, hanging.endpoint])
        until(lambda: len(hanging.requests) >= 40)
        database.execute(queue, [1, healthy.endpoint])
        until(lambda: healthy.shown)
        ada.request("DELETE", push_service.CALL, json={"endpoint": hanging.endpoint}).raise_for_status()
    assert (hanging.site_key, hanging.shown) == (healthy.site_key, [])


def test_tasks_queued_under_the_first_release_s_names_do_no_harm(stack, ada):
    game = ada.new_game()
    ada.post(f"/api/v1/games/{game['id']}/resign/").raise_for_status()
    with Celery(broker=stack.redis.url, set_as_current=False) as old:
        old.send_task("games.tasks.review", [game["id"]], queue="slow")
        old.send_task("games.tasks.prune_matchmaking", queue="slow")
        old.send_task("ludo_site.tasks.prune", queue="slow")
    until(lambda: ada.get(f"/api/v1/games/{game['id']}/review/").status_code == 200, 120)
    until(lambda: not stack.redis.client.hlen("unacked"))
    messages = [entry["message"] for entry in log_entries(stack.workers[0].log)]
    assert sum("unregistered task" in message for message in messages) == 3
    assert not any("is being replaced" in message for message in messages)


def test_the_sweeper_starts_the_periodic_tasks_that_the_apps_declare(stack):
    with audit.connect(stack.environment) as database:
        until(lambda: database.execute("SELECT count(*) FROM daily_day").fetchone()[0] >= 2, 120)


def test_limits_are_shared_between_processes_and_count_bearers_by_user(stack, ada, bram):
    allowed, _seconds = limits.LIMITS["new games"]
    urls = [f"{web.url}/api/v1/games/" for web in stack.webs]
    answers = []
    # A window may end meanwhile, and give a second allowance. Two unshared ones would give no refusal either.
    while len(answers) < 2 * allowed and (not answers or answers[-1].status_code == 201):
        answers.append(ada.post(urls[len(answers) % 2], json={"mode": "local"}))
    assert answers[-1].status_code == 429
    assert len(answers) > allowed
    assert int(answers[-1].headers["Retry-After"]) > 0
    assert bram.new_game()


def test_the_cap_on_streams_is_shared_between_processes(stack, ada, bram):
    path, address = f"/games/{ada.new_game()['id']}/events/", {"X-Forwarded-For": "192.0.2.7"}

    def status(headers):
        with bram.stream("GET", path, headers=headers) as stream:
            return stream.status_code

    with ExitStack() as opened:
        for _stream in range(limits.OPEN_STREAMS):
            connection = opened.enter_context(socket.create_connection(("127.0.0.1", stack.webs[0].port), 60))
            connection.sendall(
                f"GET {path} HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: 192.0.2.7\r\n\r\n".encode()
            )
            assert connection.recv(4096).startswith(b"HTTP/1.1 200")
        until(lambda: status(address) == 429)
        with page_socket(Caller(stack.webs[1].url, headers=address)) as page:
            assert not page.is_accepted
        assert status({"X-Forwarded-For": "192.0.2.7, 192.0.2.8"}) == 200


def test_without_redis_moves_succeed_limits_hold_and_the_computer_then_catches_up(stack, staff, ada):
    game = ada.new_game()
    with stopped(stack.redis):
        game = ada.finish_turn(game)
        assert ada.get("/healthz").status_code == 200
        assert "Redis is down" in shown(staff, "queue-turns")
        enough = 2 * limits.LIMITS["new games"][0] + 1
        assert any(
            ada.post("/api/v1/games/", json={"mode": "local"}).status_code == 429 for _ in range(enough)
        )
        assert any(
            "Too many" in sign_in_wrongly(stack.webs[0].url, "chief", "192.0.2.1").text for _ in range(12)
        )
        assert ada.read(game)["turn"] == 1
    assert ada.wait_for_turn(game)["turn"] == 0


def test_moves_succeed_while_redis_hangs(stack, ada):
    game = ada.new_game()
    stack.redis.process.send_signal(signal.SIGSTOP)
    try:
        game = ada.finish_turn(game)
    finally:
        stack.redis.process.send_signal(signal.SIGCONT)
    assert ada.wait_for_turn(game)["turn"] == 0


def test_without_postgres_every_layer_says_try_again_and_nothing_is_lost(stack, staff, ada):
    game = ada.new_game()
    with stopped(stack.postgres):
        pages = ["/", "/healthz", "/admin/", "/admin/status/", "/no-such-page/", "/accounts/settings/"]
        calls = [f"/games/{game['id']}/", f"/games/{game['id']}/events/", "/api/v1/games/", "/daily/"]
        answers = [*map(staff.get, pages + calls), *map(ada.get, calls), ada.post("/api/v1/guests/")]
        for answer in [*answers, ada.try_to_act(game)]:
            assert answer.status_code == 503, answer.url
            assert "try again" in answer.text.lower()
            assert "Retry-After" in answer.headers
    assert ada.read(game) == game
    assert ada.wait_for_turn(ada.finish_turn(game))["turn"] == 0


def test_after_postgres_restarts_no_request_meets_a_dead_connection(stack, ada):
    game = ada.new_game()
    for _request in range(20):
        ada.read(game)
    with stopped(stack.postgres):
        pass
    assert Counter(ada.get("/api/v1/games/").status_code for _request in range(20)) == {200: 20}


def test_a_stream_hears_of_a_change_whose_notice_was_lost(stack, ada):
    game = ada.new_game()
    with ada.versions(game) as versions:
        next(versions)
        with audit.connect(stack.environment) as database:
            database.execute("UPDATE games_game SET version = 40 WHERE id = %s", [game["id"]])
        with stopped(stack.postgres):
            pass
        assert next(versions) == 40


def test_staff_see_overdue_turns_the_queue_and_every_process_s_streams(stack, staff, ada, bram):
    assert "/admin/status/" in staff.get("/admin/").text
    assert ada.get("/admin/status/").is_redirect
    until(lambda: shown(staff, "streams") == shown(staff, "overdue") == "0")
    with stopped(stack.workers[0]):
        game = ada.finish_turn(ada.new_game())
        with ada.versions(game), bram.versions(game), page_socket(bram):
            until(lambda: shown(staff, "streams") == "3")
        until(lambda: shown(staff, "overdue") == "1")
        assert game["id"] in staff.get("/admin/status/").text
        assert int(shown(staff, "queue-turns")) > 0
    assert stack.workers[0].is_running()
    until(lambda: shown(staff, "overdue") == shown(staff, "queue-turns") == "0")


def test_web_concurrency_replaces_a_process_that_dies_and_leaves_none_behind(stack, staff, tmp_path):
    def others():
        listed = re.findall(r'class="process"><th scope="row">[^<]*:(\d+)<', staff.get("/admin/status/").text)
        return {*map(int, listed)} - {web.process.pid for web in stack.webs}

    def is_free():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", web.port)) != 0

    with Web(tmp_path / "log", stack.environment | {"WEB_CONCURRENCY": "2"}) as web:
        first = until(lambda: len(found := others()) == 2 and found)
        os.kill(min(first), signal.SIGKILL)
        until(lambda: others() - first)
        assert Caller(web.url).as_guest().new_game()
        web.stop(signal.SIGKILL)
        until(is_free)


def test_a_deployment_that_has_not_been_migrated_says_so(stack):
    environment = stack.environment | {"DATABASE_URL": stack.postgres.new_database(), "PORT": "0"}
    assert "ludo-site migrate" in refusal(run(environment, "serve"))


@pytest.mark.parametrize(("command", "encoding"), [("serve", "LATIN1"), ("migrate", "SQL_ASCII")])
def test_a_database_that_is_not_utf_8_is_refused(stack, command, encoding):
    environment = stack.environment | {"DATABASE_URL": stack.postgres.new_database(encoding), "PORT": "0"}
    assert f"DATABASE_URL is in {encoding}, not UTF-8" in refusal(run(environment, command))


class Nginx(Server):
    """deploy/nginx.conf as it ships, but for its ports and its certificate."""

    def __init__(self, folder, http_port, https_port, web_port):
        program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
        if not (program and shutil.which("openssl")):
            pytest.skip("needs nginx and openssl: install them (apt install nginx openssl)")
        self.port = https_port
        certify = (
            "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=localhost"
        )
        names = ["-addext", "subjectAltName=DNS:localhost"]
        subprocess.run(["openssl", *certify.split(), *names], cwd=folder, check=True, capture_output=True)
        site = (ROOT / "deploy/nginx.conf").read_text()
        for shipped, here in {
            "listen 80;": f"listen 127.0.0.1:{http_port};",
            "listen 443 ssl http2;": f"listen 127.0.0.1:{https_port} ssl http2;",
            ":8000 ": f":{web_port} ",
            ":8001 ": f":{free_port()} ",
            "/etc/ssl/ludo": str(folder),
        }.items():
            assert shipped in site
            site = site.replace(shipped, here)
        temporary = "".join(
            f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        whole = f"daemon off; master_process off; pid pid; events {{}} http {{ {temporary}\n{site} }}"
        (folder / "nginx.conf").write_text(whole)
        super().__init__([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"], folder / "nginx.log")

    def is_ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


def test_the_shipped_nginx_configuration_serves_the_site_over_https(stack, tmp_path):
    http_port, https_port = free_port(), free_port()
    url = f"https://localhost:{https_port}"
    web = Web(tmp_path / "web.log", stack.environment | {"LUDO_SITE_URL": url})
    with Nginx(tmp_path, http_port, https_port, web.port), web:
        browser = Caller(url, verify=ssl.create_default_context(cafile=tmp_path / "fullchain.pem"))
        assert Caller(f"http://127.0.0.1:{http_port}").get("/").headers["Location"].startswith("https://")
        assert Caller(web.url).get("/healthz").status_code == 200
        home = browser.get("/")
        assert "max-age" in home.headers["Strict-Transport-Security"]
        assert "default-src 'self'" in home.headers["Content-Security-Policy"]

        form = {"mode": "one-opponent", "level": "easy", "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        assert (
            browser.post("/games/new/", data=form, headers={"Origin": "https://other.example"}).status_code
            == 403
        )
        assert browser.post("/games/new/", data=form, headers={"Origin": url}).is_redirect
        assert {cookie.name: cookie.secure for cookie in browser.cookies.jar} == {
            "csrftoken": True,
            "sessionid": True,
        }

        browser.headers.update({"X-CSRFToken": browser.cookies["csrftoken"], "Origin": url})
        (game,) = browser.get("/api/v1/games/").json()["results"]
        browser.headers["X-Forwarded-For"] = "192.0.2.99"
        with browser.versions(game) as versions, page_socket(browser, tmp_path / "fullchain.pem") as page:
            assert next(versions) == game["version"]
            page.follow_board(game)
            rolled = roll_on_the_page(browser, game)
            assert rolled <= next(versions)
            assert rolled <= page.next_version()
        browser.cookies.delete("sessionid")
        with page_socket(browser, tmp_path / "fullchain.pem") as visitor:
            assert visitor.is_accepted
        assert stack.redis.client.keys("*streams:127.0.0.1*")

        browser.post("/api/v1/guests/").raise_for_status()
        assert not stack.redis.client.keys("*192.0.2.99*")
        assert stack.redis.client.keys("*guests:127.0.0.1*")
        assert browser.post("/api/v1/games/", content=bytes(70_000)).json()["code"] == "too_large"
        web.stop()
        down = browser.get("/api/v1/games/")
        assert (down.status_code, down.json()["code"]) == (503, "unavailable")


def test_one_command_starts_the_whole_stack_and_stops_it_again(has_servers, tmp_path):
    environment = environment_with(LUDO_DATA_DIR=str(tmp_path), PORT="0")
    stack = [sys.executable, "-m", "stack"]
    with subprocess.Popen(stack, env=environment, stdout=subprocess.PIPE, text=True) as command:
        try:
            urls = re.findall(r"http://[\d.:]+", command.stdout.readline())
            folder = re.search(r"(/\S+)/\*\.log", command.stdout.readline())[1]
            caller = Caller(urls[0]).as_guest()
            game = caller.wait_for_turn(caller.finish_turn(caller.new_game()))
            assert Caller(urls[1]).read(game)["version"] == game["version"]
            with open(f"{folder}/env") as variables:
                ports = re.findall(r"127\.0\.0\.1:(\d+)", variables.read() + " ".join(urls))
        finally:
            command.send_signal(signal.SIGINT)
        assert command.wait(120) == 0
    assert len(ports) == 4
    for port in ports:
        with pytest.raises(httpx.ConnectError):
            httpx.get(f"http://127.0.0.1:{port}", trust_env=False)
    assert not os.path.exists(folder)
