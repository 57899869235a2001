"""Reads the operator's variables strictly. Each complaint is one line that names its setting."""

import difflib
import ipaddress
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import SplitResult, urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

Number = TypeVar("Number", int, float)

SHORTEST_SECRET = 32
_OWN_NAMES = (
    "LUDO_DATA_DIR",
    "LUDO_HSTS_SECONDS",
    "LUDO_LOG_LEVEL",
    "LUDO_OPERATOR_CONTACT",
    "LUDO_OPERATOR_NAME",
    "LUDO_PROXY_COUNT",
    "LUDO_RATE_LIMITS",
    "LUDO_SITE_URL",
    "LUDO_SOURCE_URL",
    "LUDO_TAKE_BACK_SECONDS",
)


@dataclass(frozen=True)
class Environment:
    """An empty string, or no `database`, means that the embedded default applies."""

    host: str
    port: int
    data_dir: Path
    database: dict[str, Any] | None
    redis_url: str
    secret_key: str
    site_url: str
    source_url: str
    web_concurrency: int
    rate_limits: bool
    take_back_seconds: float
    proxy_count: int
    hsts_seconds: int
    log_level: str
    operator_name: str
    operator_contact: str


def read(variables: Mapping[str, str]) -> Environment:
    """A variable that is empty counts as unset. Raises ImproperlyConfigured."""
    given = {name: value.strip() for name, value in variables.items() if value.strip()}
    _refuse_misspellings(given)
    read = Environment(
        host=given.get("HOST", "127.0.0.1").strip("[]"),
        port=_number(given, "PORT", 8000, 0, 65535),
        data_dir=_data_dir(given),
        database=_database(given),
        redis_url=_redis_url(given),
        secret_key=_secret_key(given),
        site_url=_site_url(given),
        source_url=_source_url(given),
        web_concurrency=_number(given, "WEB_CONCURRENCY", 1, 1, 256),
        rate_limits=_choice(given, "LUDO_RATE_LIMITS", "on", "off") == "on",
        take_back_seconds=_number(given, "LUDO_TAKE_BACK_SECONDS", 1.5, 0, 3600),
        proxy_count=_number(given, "LUDO_PROXY_COUNT", 0, 0, 10),
        hsts_seconds=_number(given, "LUDO_HSTS_SECONDS", 30 * 24 * 3600, 0, 10 * 365 * 24 * 3600),
        log_level=_choice(given, "LUDO_LOG_LEVEL", "warning", "info", "error").upper(),
        operator_name=given.get("LUDO_OPERATOR_NAME", ""),
        operator_contact=given.get("LUDO_OPERATOR_CONTACT", ""),
    )
    if read.redis_url:
        _require(given, "REDIS_URL", "DATABASE_URL", "SECRET_KEY")
    if read.web_concurrency > 1:
        _require(given, "WEB_CONCURRENCY above 1", "DATABASE_URL", "REDIS_URL")
    return read


def _require(given: Mapping[str, str], asker: str, *names: str) -> None:
    if missing := [name for name in names if name not in given]:
        raise ImproperlyConfigured(
            f"{asker} needs {' and '.join(missing)} as well, because it means several processes."
        )


def _refuse_misspellings(given: Mapping[str, str]) -> None:
    for name in given:
        if name.startswith("LUDO_") and name not in _OWN_NAMES:
            for meant in difflib.get_close_matches(name, _OWN_NAMES, 1, cutoff=0.88):
                raise ImproperlyConfigured(f"{name} is not a setting. Did you mean {meant}?")


def _number(given: Mapping[str, str], name: str, default: Number, least: int, most: int) -> Number:
    try:
        number = type(default)(given.get(name, default))
        if least <= number <= most:
            return number
    except ValueError:
        pass
    kind = "whole number" if isinstance(default, int) else "number"
    raise ImproperlyConfigured(f"{name} must be a {kind} from {least} to {most}, not {given[name]!r}.")


def _choice(given: Mapping[str, str], name: str, default: str, *others: str) -> str:
    value = given.get(name, default)
    if value not in (default, *others):
        raise ImproperlyConfigured(f"{name} must be {' or '.join((default, *others))}, not {given[name]!r}.")
    return value


def _data_dir(given: Mapping[str, str]) -> Path:
    try:
        folder = Path(given.get("LUDO_DATA_DIR") or platformdirs.user_data_dir("ludo-site"))
        return folder.expanduser().absolute()
    except RuntimeError:
        raise ImproperlyConfigured("LUDO_DATA_DIR starts with a ~ that is nobody's home folder.") from None


def _split(text: str, *schemes: str) -> SplitResult | None:
    try:
        url = urlsplit(text)
        return url if url.scheme in schemes and url.port != 0 else None
    except ValueError:
        return None


# A URL may hold a password, so no complaint repeats one.


def _database(given: Mapping[str, str]) -> dict[str, Any] | None:
    if "DATABASE_URL" not in given:
        return None
    if _split(given["DATABASE_URL"], "postgres", "postgresql"):
        database: dict[str, Any] = environ.Env.db_url_config(given["DATABASE_URL"])
        if database.get("NAME"):
            return database
    raise ImproperlyConfigured(
        "DATABASE_URL must look like postgres://USER:PASSWORD@HOST:PORT/NAME. Leave it unset for SQLite."
    )


def _redis_url(given: Mapping[str, str]) -> str:
    if "REDIS_URL" not in given:
        return ""
    url = _split(given["REDIS_URL"], "redis", "rediss")
    if not (url and url.hostname and re.fullmatch(r"/?[0-9]*", url.path)):
        raise ImproperlyConfigured(
            "REDIS_URL must look like redis://:PASSWORD@HOST:PORT/0, or rediss:// for TLS."
        )
    if url.scheme == "rediss" and "ssl_cert_reqs" not in url.query:
        # Celery would otherwise accept any certificate.
        return url._replace(query=f"{url.query}&ssl_cert_reqs=required".lstrip("&")).geturl()
    return given["REDIS_URL"]


def _secret_key(given: Mapping[str, str]) -> str:
    key = given.get("SECRET_KEY", "")
    if key and (len(key) < SHORTEST_SECRET or len(set(key)) < 5 or key.startswith("django-insecure-")):
        raise ImproperlyConfigured(
            f"SECRET_KEY is too easy to guess: it needs {SHORTEST_SECRET} random characters or more, "
            "such as `openssl rand -hex 32` prints."
        )
    return key


def _site_url(given: Mapping[str, str]) -> str:
    """The address as a browser writes it in an Origin header."""
    if "LUDO_SITE_URL" not in given:
        return ""
    url = _split(given["LUDO_SITE_URL"], "http", "https")
    host = _host(url.hostname or "") if url else None
    if not (url and host) or url.path.strip("/") or url.query or url.fragment or "@" in url.netloc:
        raise ImproperlyConfigured("LUDO_SITE_URL must look like https://ludo.example.org, with no path.")
    usual_port = url.port in (None, {"http": 80, "https": 443}[url.scheme])
    return f"{url.scheme}://{host}" + ("" if usual_port else f":{url.port}")


def _source_url(given: Mapping[str, str]) -> str:
    if "LUDO_SOURCE_URL" not in given:
        return ""
    url = _split(given["LUDO_SOURCE_URL"], "http", "https")
    if not (url and _host(url.hostname or "")) or "@" in url.netloc:
        raise ImproperlyConfigured("LUDO_SOURCE_URL must look like https://code.example.org/ludo.")
    return url.geturl()


def _host(name: str) -> str | None:
    try:
        if ":" in name:
            return f"[{ipaddress.IPv6Address(name)}]"
        name = name.encode("idna").decode()
    except ValueError:
        return None
    return name if re.fullmatch(r"[a-z0-9.-]+", name) else None
