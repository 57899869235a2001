"""What passes as DATABASE_URL, REDIS_URL, EMAIL_URL or DEFAULT_FROM_EMAIL also works."""

import subprocess
from email import message_from_bytes, policy
from urllib.parse import quote, urlsplit

import pytest
import redis
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import EmailMessage

from ludo_site.server import environment
from stack.servers import Postgres, Redis, free_port
from stack.site import Web, Worker, environment_with
from tests.ludo_site.operating import Caller, log_entries, succeed

DEPLOYMENT = {"DATABASE_URL": "postgres:///ludo", "SECRET_KEY": "0123456789abcdef" * 4}


def read(name, value):
    return environment.read(DEPLOYMENT | {name: value})


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("EMAIL_URL", "smtp://me:hunter2@mail.example?EMAIL_USE_TLS=True", "no ?query"),
        ("EMAIL_URL", "smtp://me:hunter2@mail.example", "unencrypted"),
        ("EMAIL_URL", "smtp://me:hunter2@192.168.1.5:587", "unencrypted"),
        ("EMAIL_URL", "smtp://me:hunter2@localhost.example", "unencrypted"),
        ("EMAIL_URL", "smtp+tls://me:hunter2@mail.example:465", "port 465"),
        ("EMAIL_URL", "smtp+ssl://me:hunter2@mail.example:587", "port 587"),
        ("EMAIL_URL", "smtp+tls://hunter2@mail.example", "USER:PASSWORD"),
        ("EMAIL_URL", "smtp+tls://me:123#hunter2@mail.example", "USER:PASSWORD"),
        ("EMAIL_URL", "smtp+tls://me:hunter2@mail..example", "HOST"),
        ("REDIS_URL", "redis://:hunter2@cache?colour=red", "only these options"),
        ("REDIS_URL", "redis://:hunter2@cache?ssl_cert_reqs=required", "only these options"),
        ("REDIS_URL", "redis://:hunter2@cache?db=first", "like redis://"),
        ("REDIS_URL", "redis://:hunter2@cache?db=-1", "like redis://"),
        ("REDIS_URL", "redis://:hunter2@cache?socket_timeout=0", "socket_timeout"),
        ("REDIS_URL", "rediss://:hunter2@cache?ssl_cert_reqs=yes", "ssl_cert_reqs"),
        ("REDIS_URL", "rediss://:hunter2@cache?ssl_ca_certs=/dev/null/ca.pem", "certificate"),
        ("DATABASE_URL", "postgres://ludo:hunter2@db/ludo?conn_max_age=5", "libpq does not know"),
        ("DATABASE_URL", "postgres://ludo:hunter2%@db/ludo", "%25"),
        ("DATABASE_URL", "postgres://ludo:a@hunter2@db/ludo", "%40"),
        ("DATABASE_URL", "postgres://ludo:hunter2@db/ludo?sslmode=on", "sslmode"),
        ("DATABASE_URL", "postgres://ludo:hunter2@db/ludo?connect_timeout=5s", "connect_timeout"),
        ("DEFAULT_FROM_EMAIL", "Ludo", "one address"),
        ("DEFAULT_FROM_EMAIL", "Ludo <>", "one address"),
        ("DEFAULT_FROM_EMAIL", "Ludo <a@>", "one address"),
        ("DEFAULT_FROM_EMAIL", "Ludo a@example.org", "one address"),
        ("DEFAULT_FROM_EMAIL", "a@example.org, b@example.org", "one address"),
        ("DEFAULT_FROM_EMAIL", "a@example.org, Ludo <b@example.org>", "one address"),
        ("DEFAULT_FROM_EMAIL", "Ludo\nPune <a@example.org>", "one address"),
        ("DEFAULT_FROM_EMAIL", "a@example..org", "one address"),
    ],
)
def test_a_value_that_would_fail_later_is_refused_with_its_cause(name, value, cause):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} [^\n]+$") as raised:
        read(name, value)
    assert cause in str(raised.value)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize("server", ["me:pw@localhost", "me:pw@127.0.0.1:1025", "me:pw@[::1]", "mail.example"])
def test_plain_smtp_is_for_loopback_or_for_no_password(server):
    assert read("EMAIL_URL", f"smtp://{server}").EMAIL_URL["EMAIL_HOST"] in server


@pytest.mark.parametrize(
    ("given", "name"),
    [
        ("Ludo, Pune <a@example.org>", "Ludo, Pune"),
        ('"Ludo, Pune" <a@example.org>', "Ludo, Pune"),
        ("St. Mary's: Ludo (5B)<a@example.org>", "St. Mary's: Ludo (5B)"),
        ("लूडो, पुणे < a@example.org >", "लूडो, पुणे"),
        ("a@example.org", ""),
    ],
)
def test_a_sender_is_sent_as_it_was_typed(given, name):
    sender = read("DEFAULT_FROM_EMAIL", given).DEFAULT_FROM_EMAIL
    sent = EmailMessage("Hello", "Hello", sender, ["b@example.org"]).message().as_bytes()
    (address,) = message_from_bytes(sent, policy=policy.default)["From"].addresses
    assert (address.display_name, address.addr_spec) == (name, "a@example.org")


@pytest.mark.parametrize(
    ("url", "host", "port"),
    [
        ("postgres://ludo@one:5432,two:5433/ludo", "one,two", "5432,5433"),
        ("postgresql://%2Fvar%2Frun%2FPostgres/ludo", "/var/run/Postgres", ""),
        ("postgres:///ludo?host=/tmp&port=5433", "/tmp", "5433"),
        ("postgres://[::1]:5433/ludo", "::1", "5433"),
    ],
)
def test_the_database_url_is_read_as_libpq_reads_it(url, host, port):
    database = read("DATABASE_URL", url).DATABASE_URL
    assert (database["NAME"], database["HOST"], database["PORT"]) == ("ludo", host, port)


def test_redis_over_tls_checks_the_certificate_and_its_name():
    given = read("REDIS_URL", "rediss://cache/0").REDIS_URL
    assert given["REDIS_URL"] == "rediss://cache/0?ssl_cert_reqs=required&ssl_check_hostname=true"
    assert given["CELERY_BROKER_USE_SSL"] == {"ssl_cert_reqs": 2, "ssl_check_hostname": True}


@pytest.mark.live
def test_urls_with_options_work_in_the_worker_the_rate_limits_and_the_listener(has_servers, tmp_path):
    certify = "req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=localhost"
    names = ["-addext", "subjectAltName=DNS:localhost"]
    subprocess.run(["openssl", *certify.split(), *names], cwd=tmp_path, check=True, capture_output=True)
    cache, tls_port, password = Redis(), free_port(), "p;w/@%"
    with (cache.folder / "conf").open("a") as conf:
        conf.write(f"tls-port {tls_port}\ntls-auth-clients no\nuser ludo on >{password} ~* &* +@all\n")
        conf.write(f"tls-cert-file {tmp_path}/cert\ntls-key-file {tmp_path}/key\n")
    options = f"db=3&health_check_interval=30&ssl_cert_reqs=CERT_REQUIRED&ssl_ca_certs={tmp_path}/cert"
    with cache, Postgres(durable=False) as postgres:
        variables = environment_with(
            LUDO_DATA_DIR=str(tmp_path),
            SECRET_KEY=DEPLOYMENT["SECRET_KEY"],
            # Nothing listens at the first of its two hosts.
            DATABASE_URL=postgres.url.replace("@", f"@127.0.0.1:{free_port()},"),
            REDIS_URL=f"rediss://ludo:{quote(password, safe=';')}@localhost:{tls_port}?{options}",
        )
        succeed(variables, "migrate")
        with (
            Web(tmp_path / "web.log", variables) as web,
            Worker(tmp_path / "worker.log", variables) as worker,
        ):
            ada = Caller(web.url).as_guest()
            game = ada.new_game()
            with ada.versions(game) as versions:
                played = ada.finish_turn(game)
                # The computer's step is the worker's, so only the listener can tell of it.
                assert any(version > played["version"] for version in versions)
            with redis.Redis.from_url(urlsplit(cache.url)._replace(path="/3").geturl()) as third:
                assert third.keys("*limit:guests*")
                assert third.keys("_kombu*")
            assert cache.client.keys() == []
            entries = log_entries(web.log) + log_entries(worker.log)
            assert [entry for entry in entries if entry["level"].lower() == "error"] == []
