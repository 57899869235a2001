"""Turns the URLs of PostgreSQL, Redis and the mail server into settings. Each raises ValueError."""

import math
import re
import ssl
from email.errors import HeaderParseError
from email.headerregistry import Address
from email.utils import unquote
from typing import Any
from urllib.parse import SplitResult, parse_qsl, quote, urlencode, urlsplit

import environ
import psycopg
from psycopg.conninfo import conninfo_to_dict
from redis.connection import parse_url

from core.links import is_loopback
from ludo_site.server import addresses

MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
CERTIFICATE_CHECKS = {"required": ssl.CERT_REQUIRED, "optional": ssl.CERT_OPTIONAL, "none": ssl.CERT_NONE}
# The options of redis-py that Celery can be given too.
REDIS_SECONDS = ("socket_timeout", "socket_connect_timeout", "health_check_interval")
REDIS_OPTIONS = (*REDIS_SECONDS, "socket_keepalive", "retry_on_timeout")
REDIS_TLS_OPTIONS = ("ssl_cert_reqs", "ssl_check_hostname", "ssl_ca_certs", "ssl_certfile", "ssl_keyfile")
# A send is tried once, and briefly: the sweeper makes up for any that is lost.
BROKER = {"max_retries": 0, "socket_connect_timeout": 1, "socket_timeout": 1}
# A server that has vanished must become an error, and so a 503, rather than a thread that hangs.
POSTGRES = {
    "application_name": "ludo-site",
    "connect_timeout": 3,
    "keepalives_idle": 10,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
}


class Complaint(ValueError):
    """The rest of a sentence that starts with the setting's name. It repeats no value."""


def check(holds: object, complaint: str = "") -> None:
    if not holds:
        raise Complaint(complaint) if complaint else ValueError


def split(text: str, *schemes: str) -> SplitResult:
    url = urlsplit(text)
    check(url.scheme in schemes and url.port != 0)
    return url


def database(text: str) -> dict[str, Any]:
    """An entry of DATABASES, from the URL as libpq reads it."""
    scheme, _, rest = text.partition("://")
    check(scheme.lower() in ("postgres", "postgresql"))
    try:
        options = {name: str(value) for name, value in conninfo_to_dict(f"postgres://{rest}").items()}
    except psycopg.ProgrammingError:
        raise Complaint("has an option that libpq does not know, or a % that is not written %25.") from None
    names = {"NAME": "dbname", "USER": "user", "PASSWORD": "password", "HOST": "host", "PORT": "port"}
    parts = {setting: options.pop(name, "") for setting, name in names.items()}
    check(not re.search("[^,]@", parts["HOST"]), "must write an @ in its password as %40.")
    check(parts["NAME"] and all(0 < int(port) < 65536 for port in parts["PORT"].split(",") if port))
    check(options.get("sslmode", "prefer") in SSL_MODES, f"must have an sslmode of {', '.join(SSL_MODES)}.")
    check(options.get("connect_timeout", "0").isdecimal(), "must give connect_timeout in whole seconds.")
    return {"ENGINE": "django.db.backends.postgresql", **parts, "OPTIONS": POSTGRES | options}


def redis(text: str) -> dict[str, Any]:
    """REDIS_URL and Celery's settings. Celery reads a query in its own way, so it gets the options apart."""
    url = split(text, "redis", "rediss")
    check(url.hostname and re.fullmatch(r"/?[0-9]*/?", url.path) and not url.fragment)
    query = dict(parse_qsl(url.query))
    allowed = (
        "db",
        "username",
        "password",
        *REDIS_OPTIONS,
        *(REDIS_TLS_OPTIONS if url.scheme == "rediss" else ()),
    )
    check(query.keys() <= {*allowed}, f"may have only these options: {', '.join(allowed)}.")
    if url.scheme == "rediss":
        query["ssl_cert_reqs"] = query.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
        check(query["ssl_cert_reqs"] in CERTIFICATE_CHECKS, "must have an ssl_cert_reqs of required or none.")
        if query["ssl_cert_reqs"] == "none":
            query["ssl_check_hostname"] = "false"
        query.setdefault("ssl_check_hostname", "true")
    url = url._replace(query=urlencode(query))
    read = parse_url(url.geturl())
    check(read.get("db", 0) >= 0 and read["host"].encode("idna"))
    for name in read.keys() & REDIS_SECONDS:
        # A health check can be turned off, but a timeout of 0 would fail every call.
        is_off = name == "health_check_interval" and read[name] == 0
        check(is_off or 0 < read[name] < math.inf, f"must give {name} as a number of seconds above 0.")
    tls = {name: read[name] for name in REDIS_TLS_OPTIONS if name in read}
    if tls:
        _load_certificates(tls)
        tls["ssl_cert_reqs"] = CERTIFICATE_CHECKS[tls["ssl_cert_reqs"]]
    user, password = (quote(read.get(name, ""), safe="") for name in ("username", "password"))
    server = f"{addresses.in_url(read['host'])}:{read.get('port', 6379)}"
    options = {name: read[name] for name in REDIS_OPTIONS if name in read}
    return {
        "REDIS_URL": url.geturl(),
        "CELERY_BROKER_URL": f"{url.scheme}://{user}:{password}@{server}/{read.get('db', 0)}",
        "CELERY_BROKER_USE_SSL": tls,
        "CELERY_BROKER_TRANSPORT_OPTIONS": BROKER | options,
    }


def _load_certificates(tls: dict[str, Any]) -> None:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        if "ssl_ca_certs" in tls:
            context.load_verify_locations(tls["ssl_ca_certs"])
        if tls.keys() & {"ssl_certfile", "ssl_keyfile"}:
            context.load_cert_chain(tls.get("ssl_certfile", ""), tls.get("ssl_keyfile"), password="")
    except OSError:
        raise Complaint("names a certificate or key that cannot be read.") from None


def mail(text: str) -> dict[str, Any]:
    """Django's EMAIL_ settings."""
    url = split(text, *MAIL_PORTS)
    check(not url.query, "takes no ?query. Start it with smtp+tls:// for STARTTLS, or smtp+ssl:// for TLS.")
    check((url.hostname or "").encode("idna") and not url.path.strip("/") and not url.fragment)
    read: dict[str, Any] = environ.Env.email_url_config(text)
    user, password = read["EMAIL_HOST_USER"] or "", read["EMAIL_HOST_PASSWORD"] or ""
    # smtplib can send only an ASCII name and password, and Django signs in only if it has both.
    check(f"{user}{password}".isascii() and bool(user) == bool(password))
    check(
        not password or url.scheme != "smtp" or is_loopback(text),
        "would send its password unencrypted. Start it with smtp+tls:// or smtp+ssl://.",
    )
    port = url.port or MAIL_PORTS[url.scheme]
    check(
        port not in MAIL_PORTS.values() or (port == 465) == (url.scheme == "smtp+ssl"),
        "must start with smtp+ssl:// for port 465, and smtp+tls:// for port 587 or 25.",
    )
    return read | {"EMAIL_PORT": port}


def sender(text: str) -> str:
    """`NAME <ADDRESS>` or a bare address, with the quotes that the name needs in a mail's header."""
    named = re.fullmatch(r'(".*"|[^<>@]*|[^<>,\s]*)\s*<([^<>]*)>', text)
    name, address = named.groups() if named else ("", text)
    try:
        read = Address(unquote(name.strip()), addr_spec=address.strip())
    except (HeaderParseError, IndexError):
        raise ValueError from None
    check(read.domain.encode("idna"))
    return str(read)
