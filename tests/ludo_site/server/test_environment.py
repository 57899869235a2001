import ast
import re
import subprocess
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import EmailMessage

from ludo_site.server import addresses, environment
from stack.site import environment_with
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
        ("https://ludo.example.", "https://ludo.example", "ludo.example"),
        ("http://[::1]:8000", "http://[::1]:8000", "[::1]"),
    ],
)
def test_the_site_url_becomes_the_origin_and_host_that_a_browser_sends(given, origin, host):
    assert origin == environment.read({"LUDO_SITE_URL": given, "LUDO_PROXY_COUNT": "1"}).LUDO_SITE_URL
    assert addresses.allowed_hosts(origin, "127.0.0.1") == [host]


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("LUDO_DATABASE_URL", "Did you mean DATABASE_URL?"),
        ("LUDO_SECRET_KEY", "Did you mean SECRET_KEY?"),
        ("LUDO_PROXYCOUNT", "Did you mean LUDO_PROXY_COUNT?"),
        ("LUDO_DEBUG", "Unset it."),
    ],
)
def test_any_unknown_ludo_name_stops_the_site(name, advice):
    with pytest.raises(ImproperlyConfigured) as raised:
        environment.read({name: "hunter2"})
    assert str(raised.value) == f"{name} is not a setting. {advice}"


def test_the_names_that_the_scripts_read_do_not_stop_the_site():
    scripts = [*ROOT.glob("bin/*"), ROOT / ".ci/run", ROOT / "tests/passes.py", *ROOT.glob("deploy/*")]
    names = {name for script in scripts for name in re.findall(r"LUDO_\w+", script.read_text())}
    assert names - environment.VARIABLES.keys() == environment.NOT_FOR_THE_SITE
    assert environment.read(dict.fromkeys(environment.NOT_FOR_THE_SITE, "1")) == environment.read({})


def test_an_https_site_must_say_how_many_proxies_it_has():
    with pytest.raises(ImproperlyConfigured, match=r"^LUDO_PROXY_COUNT must be set"):
        environment.read({"LUDO_SITE_URL": "https://ludo.example"})
    given = {"LUDO_SITE_URL": "https://ludo.example", "LUDO_PROXY_COUNT": "0"}
    assert environment.read(given).LUDO_PROXY_COUNT == 0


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
    assert clean["LUDO_SOURCE_URL"] == environment.read(SECRET | untidy).LUDO_SOURCE_URL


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


def test_the_default_sender_is_an_address_even_for_a_site_at_an_ipv6_address(tmp_path):
    sender = settings_under(tmp_path, "DEFAULT_FROM_EMAIL", LUDO_SITE_URL="http://[::1]:8000")
    assert EmailMessage(from_email=sender).message()["From"] == "Ludo <ludo@[::1]>"


def test_the_mail_url_names_the_server_and_how_to_sign_in():
    smtp = environment.read({"EMAIL_URL": "smtp+tls://me%40example.com:p%2Fw+@mail.example.com"}).EMAIL_URL
    wanted = {"HOST": "mail.example.com", "PORT": 587, "HOST_USER": "me@example.com", "HOST_PASSWORD": "p/w+"}
    assert {name: smtp[f"EMAIL_{name}"] for name in wanted} == wanted
    assert (smtp["EMAIL_USE_TLS"], smtp.get("EMAIL_USE_SSL", False)) == (True, False)


def test_turning_limits_off_turns_off_allauths_too(tmp_path):
    assert settings_under(tmp_path, "ACCOUNT_RATE_LIMITS", LUDO_RATE_LIMITS="off") is False


def test_the_deployment_page_gives_every_setting():
    page = (ROOT / "docs/deployment.md").read_text()
    assert {"PORT", "REDIS_URL", "EMAIL_URL", "LUDO_LOG_LEVEL"} <= environment.VARIABLES.keys()
    assert [name for name in environment.VARIABLES if f"`{name}`" not in page] == []
