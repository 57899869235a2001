import ast
import subprocess
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured

from ludo_site.server import addresses, environment
from ludo_site.server.local.stack import environment_with
from tests.live import ROOT

DATABASE = {"DATABASE_URL": "postgres://ludo:hunter2@db/ludo"}
REDIS = {"REDIS_URL": "redis://:hunter2@cache/0"}
SECRET = {"SECRET_KEY": "0123456789abcdef" * 4}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PORT", "http"),
        ("PORT", "65536"),
        ("PORT", "-1"),
        ("WEB_CONCURRENCY", "0"),
        ("WEB_CONCURRENCY", "1.5"),
        ("LUDO_RATE_LIMITS", "false"),
        ("LUDO_TAKE_BACK_SECONDS", "nan"),
        ("LUDO_TAKE_BACK_SECONDS", "-1"),
        ("LUDO_TAKE_BACK_SECONDS", "1\n2"),
        ("LUDO_PROXY_COUNT", "yes"),
        ("LUDO_HSTS_SECONDS", "1y"),
        ("LUDO_LOG_LEVEL", "loud"),
        ("LUDO_DATA_DIR", "~nobody-of-that-name/ludo"),
        ("LUDO_RATE_LIMIT", "off"),
        ("LUDO_SITE_URL", "ludo.example"),
        ("LUDO_SITE_URL", "https://ludo.example/play/"),
        ("LUDO_SITE_URL", "https://me:hunter2@ludo.example"),
        ("LUDO_SITE_URL", "https://*.example"),
        ("LUDO_SITE_URL", "https://ludo.example:port"),
        ("LUDO_SITE_URL", "https://[::1"),
        ("LUDO_SOURCE_URL", "javascript:alert(1)"),
        ("LUDO_SOURCE_URL", "https://me:hunter2@code.example/ludo"),
        ("DATABASE_URL", "mysql://ludo:hunter2@db/ludo"),
        ("DATABASE_URL", "postgres://ludo:hunter2@db"),
        ("DATABASE_URL", "postgres://ludo:hunter2@db:port/ludo"),
        ("REDIS_URL", "amqp://:hunter2@cache"),
        ("REDIS_URL", "redis://:hunter2@cache/first"),
        ("EMAIL_URL", "mail.example.com"),
        ("EMAIL_URL", "smtp://"),
        ("EMAIL_URL", "smtp://me:hunter2@example.com:port"),
        ("EMAIL_URL", "smtp://me:hunter2%C3%B1@example.com"),
        ("EMAIL_URL", "smtp://mañana:hunter2@example.com"),
        ("SECRET_KEY", "hunter2"),
        ("SECRET_KEY", "x" * 60),
        ("SECRET_KEY_FALLBACKS", "0123456789abcdef" * 4 + ",hunter2"),
    ],
)
def test_a_bad_value_gets_one_line_that_names_its_setting_and_repeats_no_password(name, value):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} [^\n]+$") as raised:
        environment.read(DATABASE | REDIS | SECRET | {name: value})
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        (REDIS, "REDIS_URL needs DATABASE_URL and SECRET_KEY"),
        (REDIS | DATABASE, "REDIS_URL needs SECRET_KEY"),
        (REDIS | SECRET, "REDIS_URL needs DATABASE_URL as"),
        ({"WEB_CONCURRENCY": "2"}, "WEB_CONCURRENCY above 1 needs DATABASE_URL and REDIS_URL"),
        (DATABASE | {"WEB_CONCURRENCY": "2"}, "WEB_CONCURRENCY above 1 needs REDIS_URL"),
    ],
)
def test_settings_that_need_others_name_what_is_missing(given, complaint):
    with pytest.raises(ImproperlyConfigured, match=complaint):
        environment.read(given)


def test_an_empty_variable_counts_as_unset():
    assert environment.read({"PORT": "", "REDIS_URL": " ", "LUDO_RATE_LIMITS": ""}) == environment.read({})


@pytest.mark.parametrize(
    ("given", "origin", "host"),
    [
        ("HTTPS://Ludo.Example:443/", "https://ludo.example", "ludo.example"),
        ("http://ludo.example:8080", "http://ludo.example:8080", "ludo.example"),
        ("https://parchís.example", "https://xn--parchs-7va.example", "xn--parchs-7va.example"),
        ("http://[::1]:8000", "http://[::1]:8000", "[::1]"),
    ],
)
def test_the_site_url_becomes_the_origin_and_host_that_a_browser_sends(given, origin, host):
    assert environment.read({"LUDO_SITE_URL": given}).site_url == origin
    assert addresses.allowed_hosts(origin, "127.0.0.1") == [host]


def test_redis_over_tls_checks_the_certificate():
    read = environment.read(DATABASE | SECRET | {"REDIS_URL": "rediss://cache/0"})
    assert read.redis_url == "rediss://cache/0?ssl_cert_reqs=required"


def test_listening_everywhere_prints_and_allows_the_address_for_phones(monkeypatch):
    monkeypatch.setattr(addresses, "on_the_network", lambda: ["192.168.1.20"])
    assert "http://192.168.1.20:8000/" in addresses.welcome("", "0.0.0.0", 8000)
    assert "192.168.1.20" in addresses.allowed_hosts("", "0.0.0.0")
    assert addresses.welcome("", "127.0.0.1", 8000) == "Ludo is at http://127.0.0.1:8000/"


def test_another_letter_case_and_stray_spaces_give_the_same_settings():
    clean = {"HOST": "localhost", "LUDO_RATE_LIMITS": "off", "LUDO_LOG_LEVEL": "info", "PORT": "80"}
    untidy = {name: f" {value.upper()}\n" for name, value in clean.items()}
    for name, scheme, rest in [
        ("DATABASE_URL", "postgres", ":///ludo"),
        ("REDIS_URL", "redis", "://:Secret@cache/0"),
        ("EMAIL_URL", "smtp+tls", "://me:Secret@mail.example"),
        ("LUDO_SOURCE_URL", "https://code.example", "/Ludo?tab=Code"),
    ]:
        clean[name], untidy[name] = scheme + rest, f" {scheme.upper()}{rest} "
    assert environment.read(SECRET | untidy) == environment.read(SECRET | clean)
    assert environment.read(SECRET | untidy).source_url == clean["LUDO_SOURCE_URL"]


def settings_under(folder, expression, **variables):
    script = f"from ludo_site.settings import *; print(repr(({expression})))"
    variables = environment_with(LUDO_DATA_DIR=str(folder), **variables)
    return ast.literal_eval(subprocess.check_output([sys.executable, "-c", script], env=variables, text=True))


def test_a_site_with_no_mail_server_neither_sends_nor_prints_mail(tmp_path):
    asked = "LUDO_SENDS_MAIL, EMAIL_BACKEND.split('.')[-2]"
    assert settings_under(tmp_path, asked) == (False, "dummy")
    assert settings_under(tmp_path, asked, EMAIL_URL="smtp://127.0.0.1") == (True, "smtp")


def test_earlier_keys_stay_valid_and_so_does_the_generated_one_until_its_file_is_deleted(tmp_path):
    generated, fallbacks = settings_under(tmp_path, "SECRET_KEY, SECRET_KEY_FALLBACKS")
    assert fallbacks == []
    first, second = "abcdefgh" * 4, "12345678" * 4
    given = SECRET | {"SECRET_KEY_FALLBACKS": f"{first}, {second},"}
    assert settings_under(tmp_path, "SECRET_KEY_FALLBACKS", **given) == [first, second, generated]
    (tmp_path / "secret-key").unlink()
    assert settings_under(tmp_path, "SECRET_KEY_FALLBACKS", **SECRET) == []


def test_the_mail_url_names_the_server_and_how_to_sign_in():
    smtp = environment.read({"EMAIL_URL": "smtp+tls://me%40example.com:p%2Fw+@mail.example.com"}).mail
    wanted = {"HOST": "mail.example.com", "PORT": 587, "HOST_USER": "me@example.com", "HOST_PASSWORD": "p/w+"}
    assert {name: smtp[f"EMAIL_{name}"] for name in wanted} == wanted
    assert (smtp["EMAIL_USE_TLS"], smtp.get("EMAIL_USE_SSL", False)) == (True, False)


def test_turning_limits_off_turns_off_allauths_too(tmp_path):
    assert settings_under(tmp_path, "ACCOUNT_RATE_LIMITS", LUDO_RATE_LIMITS="off") is False


def test_the_deployment_page_gives_every_setting():
    page = (ROOT / "docs/deployment.md").read_text()
    assert {"PORT", "REDIS_URL", "EMAIL_URL", "LUDO_LOG_LEVEL"} <= environment.VARIABLES.keys()
    assert [name for name in environment.VARIABLES if f"`{name}`" not in page] == []
