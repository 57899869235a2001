"""The files in deploy/ for one small server: the Caddyfile, the units and the timer."""

import configparser
import shlex
import shutil
import socket
import subprocess
import sys
from datetime import UTC, datetime
from types import SimpleNamespace

import httpx
import pytest

from core import limits
from stack.servers import Server, free_port
from stack.site import Web, environment_with
from tests.live import ROOT
from tests.ludo_site.operating import Caller, in_shell, page_socket, roll_on_the_page, succeed

pytestmark = pytest.mark.live
DEPLOY = ROOT / "deploy"


def needs(program, package):
    return shutil.which(program) or pytest.skip(f"needs {program}: install it (apt install {package})")


def replaced(text, changes):
    for shipped, here in changes.items():
        assert shipped in text
        text = text.replace(shipped, here)
    return text


class Caddy(Server):
    """deploy/Caddyfile as it ships, but on loopback, with Caddy's own certificate, installed nowhere."""

    def __init__(self, folder, web_port, https_port):
        self.https_port, self.http_port = https_port, free_port()
        self.authority = folder / "caddy/pki/authorities/local/root.crt"
        options = ["admin off", "local_certs", "skip_install_trust", "default_bind 127.0.0.1"]
        # With `debug`, it logs all that it ever might.
        options += [f"http_port {self.http_port}", f"https_port {https_port}", "debug"]
        changes = {
            "\n{\n": "\n".join(["\n{", *options, ""]),
            "ludo.example.org {": "localhost {",
            ":8000 ": f":{web_port} ",
        }
        (folder / "Caddyfile").write_text(replaced((DEPLOY / "Caddyfile").read_text(), changes))
        homes = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))
        command = [needs("caddy", "caddy"), "run", "--config", folder / "Caddyfile"]
        super().__init__(command, folder / "caddy.log", env=homes)

    def is_ready(self):
        with socket.socket() as probe:
            listens = probe.connect_ex(("127.0.0.1", self.https_port)) == 0
        return listens and "certificate obtained successfully" in self.log.read_text()


class Curl(httpx.BaseTransport):
    """HTTP/2 from a given loopback address. httpx alone speaks only HTTP/1.1."""

    def __init__(self, authority, address):
        self.command = [needs("curl", "curl"), "--disable", "--silent", "--include", "--no-buffer", "--ipv4"]
        self.command += ["--noproxy", "*", "--max-time", "300", "--cacert", authority, "--interface", address]

    def handle_request(self, request):
        command = [*self.command, "--request", request.method, str(request.url)]
        command += [f"-H{name}: {value}" for name, value in request.headers.items()]
        command += ["--data-raw", request.content] if request.read() else []
        curl = subprocess.Popen(command, stdout=subprocess.PIPE)
        version, status = curl.stdout.readline().split()[:2]
        assert version == b"HTTP/2"
        headers = [line.strip().split(b": ", 1) for line in iter(curl.stdout.readline, b"\r\n")]
        return httpx.Response(int(status), headers=headers, stream=Output(curl))


class Output(httpx.SyncByteStream):
    def __init__(self, process):
        self.process = process

    def __iter__(self):
        return iter(self.process.stdout.read1, b"")

    def close(self):
        with self.process:
            self.process.kill()


@pytest.fixture(scope="module")
def server(tmp_path_factory, prepared_folder):
    folder, port = tmp_path_factory.mktemp("server"), free_port()
    url = f"https://localhost:{port}"
    environment = environment_with(
        LUDO_DATA_DIR=str(prepared_folder()), LUDO_SITE_URL=url, LUDO_PROXY_COUNT="1"
    )
    web = Web(folder / "web.log", environment)
    with Caddy(folder, web.port, port) as caddy, web:
        yield SimpleNamespace(
            url=url,
            web=web,
            caddy=caddy,
            environment=environment,
            visitor=lambda address: Caller(url, transport=Curl(caddy.authority, address)),
        )


def test_two_people_play_a_whole_duel_through_caddy_and_hear_of_each_step(server):
    ada, bram = (server.visitor(address).as_guest() for address in ("127.0.0.2", "127.0.0.3"))
    assert "gzip" in ada.headers["Accept-Encoding"]
    ada.post("/api/v1/queue/")
    game = ada.read({"id": bram.post("/api/v1/queue/").json()["game"]})
    players = [ada, bram] if game["you"] == [0] else [bram, ada]
    with ada.versions(game) as first, bram.versions(game) as second:
        while True:
            assert next(first) == next(second) == game["version"]
            if game["status"] == "finished":
                break
            game = players[game["turn"]].act(game)
    assert game["ending"] == "home"


def test_a_move_reaches_a_page_through_its_websocket_and_another_sites_page_gets_none(server):
    browser = server.visitor("127.0.0.2")
    game = browser.start_game_in_browser()
    with page_socket(browser, server.caddy.authority, "127.0.0.2") as page:
        page.follow_board(game)
        assert roll_on_the_page(browser, game) <= page.next_version()
    browser.headers["Origin"] = "https://other.example"
    with page_socket(browser, server.caddy.authority) as page:
        assert not page.is_accepted


def test_pages_come_over_https_with_hsts_for_this_host_alone(server):
    plain = Caller(f"http://127.0.0.1:{server.caddy.http_port}", headers={"Host": "localhost"}).get("/")
    assert plain.headers["Location"].startswith("https://localhost")
    browser = server.visitor("127.0.0.2")
    home = browser.get("/")
    assert home.headers["Strict-Transport-Security"] == "max-age=2592000"
    assert home.headers["Content-Encoding"] == "gzip"
    form = {"mode": "one-opponent", "level": "easy", "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
    assert browser.post("/games/new/", data=form, headers={"Origin": server.url}).is_redirect
    assert {cookie.secure for cookie in browser.cookies.jar} == {True}


def test_limits_count_a_visitor_s_true_address_whatever_they_claim(server):
    def new_guest(caller, claimed):
        return caller.post("/api/v1/guests/", headers={"X-Forwarded-For": claimed}).status_code

    # The allowance of one address is used up directly, which is quicker.
    direct, allowed = Caller(server.web.url, headers={"Host": "localhost"}), limits.LIMITS["guests"][0]
    # Twice, in case the hour ends between the requests.
    for _attempt in range(2):
        assert any(new_guest(direct, "127.0.0.4") == 429 for _guest in range(2 * allowed + 1))
        if (status := new_guest(server.visitor("127.0.0.4"), "127.0.0.5")) == 429:
            break
    assert status == 429
    assert new_guest(server.visitor("127.0.0.5"), "127.0.0.4") == 201


def test_the_timer_s_command_keeps_a_backup_for_each_day_of_the_week(server, prepared_folder, tmp_path):
    unit = configparser.ConfigParser(interpolation=None)
    unit.read(DEPLOY / "ludo-backup.service")
    changes = {
        "/opt/ludo/bin/ludo-site": f"{sys.executable} -m ludo_site",
        "/var/lib/ludo-backups": str(tmp_path),
    }
    command = replaced(unit["Service"]["ExecStart"], changes | {"$$": "$", "%%": "%"})
    guest = server.visitor("127.0.0.2").as_guest()
    days = {f"{datetime.now(UTC):%A}.jsonl.gz"}
    for day in ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"):
        (tmp_path / f"{day}.jsonl.gz").touch()
    game = guest.new_game()
    subprocess.run(shlex.split(command), env=server.environment | {"TZ": "UTC"}, check=True)
    days.add(f"{datetime.now(UTC):%A}.jsonl.gz")
    (written,) = [file for file in tmp_path.iterdir() if file.stat().st_size]
    assert written.name in days
    assert len([*tmp_path.iterdir()]) == 7
    new = environment_with(LUDO_DATA_DIR=str(prepared_folder()))
    succeed(new, "restore", written)
    assert game["id"] in in_shell(
        new, "from games.models import Game; print(*Game.objects.values_list('id'))"
    )


def test_while_the_site_is_down_caddy_says_try_again_and_logs_no_path(server):
    server.web.stop()
    try:
        down = server.visitor("127.0.0.2").get("/accounts/password/reset/key/open-sesame/")
    finally:
        server.web.start()
    assert (down.status_code, down.json()["code"], down.headers["Retry-After"]) == (503, "unavailable", "2")
    assert "http.log.error" in server.caddy.log.read_text()
    assert "sesame" not in server.caddy.log.read_text()


def test_systemd_finds_no_fault_in_any_unit(tmp_path):
    (tmp_path / "ludo-site").symlink_to(sys.executable)
    units = [*DEPLOY.glob("*.service"), *DEPLOY.glob("*.timer")]
    assert len(units) == 5
    for unit in units:
        # It also checks that the program exists.
        (tmp_path / unit.name).write_text(unit.read_text().replace("/opt/ludo/bin", str(tmp_path)))
    command = [needs("systemd-analyze", "systemd"), "verify", *(tmp_path / unit.name for unit in units)]
    done = subprocess.run(command, capture_output=True, text=True)
    # A misspelt key is only a warning. The machine's own units may have warnings too.
    assert [line for line in done.stderr.splitlines() if "ludo" in line] == []
    assert done.returncode == 0, done.stderr
