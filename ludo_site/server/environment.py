"""Reads the operator's variables strictly. Each complaint is one line that names its setting."""

import difflib
import ipaddress
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

import platformdirs
from django.core.exceptions import ImproperlyConfigured
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError

from ludo_site.server import service_settings
from ludo_site.server.service_settings import Complaint, check, split

# The scripts and the tests read these, and the sites that they start inherit them.
NOT_FOR_THE_SITE = {"LUDO_VENV", "LUDO_FIREFOX"}


def _data_dir(folder: Path) -> Path:
    try:
        return folder.expanduser().absolute()
    except RuntimeError:
        raise ValueError from None


def _secret_key(key: str) -> str:
    check(len(key) >= 32 and len(set(key)) >= 5 and not key.startswith("django-insecure-"))
    return key


def _earlier_keys(text: str) -> list[str]:
    return [_secret_key(key.strip()) for key in text.split(",") if key.strip()]


def _web_address(text: str) -> str:
    """With its scheme, host and port as a browser writes them."""
    url = split(text, "http", "https")
    # Django drops a last full stop from a request's host, which would then never match.
    name = (url.hostname or "").removesuffix(".")
    host = f"[{ipaddress.IPv6Address(name)}]" if ":" in name else name.encode("idna").decode()
    check(re.fullmatch(r"[a-z0-9.-]+|\[.+\]", host) and "@" not in url.netloc)
    usual_port = url.port in (None, {"http": 80, "https": 443}[url.scheme])
    return url._replace(netloc=host if usual_port else f"{host}:{url.port}").geturl()


def _origin(text: str) -> str:
    url = urlsplit(_web_address(text))
    check(not (url.path.strip("/") or url.query or url.fragment))
    return f"{url.scheme}://{url.netloc}"


def _push_hosts(text: str) -> list[tuple[str, int | None]]:
    """Each host, with its port if it has one."""
    given = [host.strip() for host in text.split(",") if host.strip()]
    check(not any("/" in host for host in given))
    hosts = [urlsplit(_origin(f"https://{host}")).hostname or "" for host in given]
    return list(zip(hosts, (urlsplit(f"//{host}").port for host in given), strict=True))


def _number(default: float, least: int, most: int) -> Any:
    kind = "whole number" if isinstance(default, int) else "number"
    return Field(default, ge=least, le=most, description=f"a {kind} from {least} to {most}")


class Environment(BaseModel):
    """An empty value means that the embedded default applies. A description says what a value must be."""

    HOST: Annotated[str, AfterValidator(lambda host: host.strip("[]").lower())] = "127.0.0.1"
    PORT: int = _number(8000, 0, 65535)
    LUDO_DATA_DIR: Annotated[Path, AfterValidator(_data_dir)] = Field(
        platformdirs.user_data_path("ludo-site"), description="a folder, and any ~ a user's home"
    )
    DATABASE_URL: Annotated[dict[str, Any], BeforeValidator(service_settings.database)] = Field(
        {}, description="like postgres://USER:PASSWORD@HOST:PORT/NAME, or unset for SQLite"
    )
    REDIS_URL: Annotated[dict[str, Any], BeforeValidator(service_settings.redis)] = Field(
        {}, description="like redis://:PASSWORD@HOST:PORT/0, or rediss:// for TLS"
    )
    EMAIL_URL: Annotated[dict[str, Any], BeforeValidator(service_settings.mail)] = Field(
        {}, description="like smtp+tls://USER:PASSWORD@HOST:PORT (or smtp://, or smtp+ssl://), in ASCII"
    )
    DEFAULT_FROM_EMAIL: Annotated[str, AfterValidator(service_settings.sender)] = Field(
        "", description="one address, like Ludo <ludo@example.org>"
    )
    SECRET_KEY: Annotated[str, AfterValidator(_secret_key)] = Field(
        "", description="32 random characters or more, such as `openssl rand -hex 32` prints"
    )
    SECRET_KEY_FALLBACKS: Annotated[list[str], BeforeValidator(_earlier_keys)] = Field(
        [], description="earlier values of SECRET_KEY, with commas between"
    )
    LUDO_SITE_URL: Annotated[str, AfterValidator(_origin)] = Field(
        "", description="like https://ludo.example.org, with no path"
    )
    LUDO_SOURCE_URL: Annotated[str, AfterValidator(_web_address)] = Field(
        "", description="like https://code.example.org/ludo"
    )
    LUDO_PUSH_HOSTS: Annotated[list[tuple[str, int | None]], BeforeValidator(_push_hosts)] = Field(
        [], description="hosts, each as HOST or HOST:PORT, with commas between"
    )
    WEB_CONCURRENCY: int = _number(1, 1, 256)
    LUDO_RATE_LIMITS: Annotated[Literal["on", "off"], BeforeValidator(str.lower)] = "on"
    LUDO_TAKE_BACK_SECONDS: float = _number(1.5, 0, 3600)
    LUDO_PROXY_COUNT: int = _number(0, 0, 10)
    LUDO_HSTS_SECONDS: int = _number(30 * 24 * 3600, 0, 10 * 365 * 24 * 3600)
    LUDO_LOG_LEVEL: Annotated[Literal["error", "warning", "info"], BeforeValidator(str.lower)] = "warning"
    LUDO_OPERATOR_NAME: str = ""
    LUDO_OPERATOR_CONTACT: str = ""


VARIABLES = Environment.model_fields


def read(variables: Mapping[str, str]) -> Environment:
    """A variable that is empty counts as unset. Raises ImproperlyConfigured."""
    given = {name: value.strip() for name, value in variables.items() if value.strip()}
    for name in sorted(given.keys() - VARIABLES - NOT_FOR_THE_SITE):
        if name.startswith("LUDO_"):
            raise ImproperlyConfigured(f"{name} is not a setting. {_advice(name)}")
    try:
        read = Environment.model_validate(given)
    except ValidationError as errors:
        # A value may hold a password, so no complaint repeats one.
        error = errors.errors()[0]
        name = str(error["loc"][0])
        if isinstance(complaint := error.get("ctx", {}).get("error"), Complaint):
            raise ImproperlyConfigured(f"{name} {complaint}") from None
        wanted = VARIABLES[name].description or error["msg"].removeprefix("Input should be ")
        raise ImproperlyConfigured(f"{name} must be {wanted}.") from None
    if read.LUDO_SITE_URL.startswith("https:") and "LUDO_PROXY_COUNT" not in given:
        raise ImproperlyConfigured(
            "LUDO_PROXY_COUNT must be set for an https:// site, or all visitors would share one rate limit. "
            "Behind Caddy or nginx alone, it is 1."
        )
    if read.REDIS_URL:
        _require(given, "REDIS_URL", "DATABASE_URL", "SECRET_KEY")
    if read.WEB_CONCURRENCY > 1:
        _require(given, "WEB_CONCURRENCY above 1", "DATABASE_URL", "REDIS_URL")
    return read


def _advice(unknown: str) -> str:
    by_stem = {name.removeprefix("LUDO_"): name for name in VARIABLES}
    meant = difflib.get_close_matches(unknown.removeprefix("LUDO_"), by_stem, 1, 0.8)
    return f"Did you mean {by_stem[meant[0]]}?" if meant else "Unset it."


def _require(given: Mapping[str, str], asker: str, *names: str) -> None:
    if missing := [name for name in names if name not in given]:
        raise ImproperlyConfigured(
            f"{asker} needs {' and '.join(missing)} as well, because it means several processes."
        )
