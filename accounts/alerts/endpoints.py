"""Where a push may go. A browser gives the address, so it could name any server that the site can reach."""

import re
from typing import TYPE_CHECKING

from django.conf import settings

from core import links

if TYPE_CHECKING:
    from yarl import URL

LONGEST = 2000
MAKERS_HOSTS = re.compile(
    r"""
      fcm\.googleapis\.com | jmt\d+\.google\.com    # Chrome, and most browsers that are built on it
    | updates\.push\.services\.mozilla\.com         # Firefox
    | [a-z0-9-]+\.push\.apple\.com                  # Safari
    | [a-z0-9-]+\.notify\.windows\.com              # Edge on Windows
    """,
    re.VERBOSE | re.ASCII,
)
# What an address can hold once it is encoded, with no fragment.
_ENCODED = re.compile(r"[\w.~:/?@!$&'()*+,;=%\[\]-]+", re.ASCII)


def allowed(endpoint: str) -> "URL | None":
    """The address, if pushes may go there. This very value is given to the HTTP client."""
    from yarl import URL

    if len(endpoint) > LONGEST or not _ENCODED.fullmatch(endpoint):
        return None
    try:
        url = URL(endpoint, encoded=True)
        host, port = (url.raw_host or "").lower(), url.port
        is_loopback = links.is_loopback(endpoint)
    except ValueError:
        return None
    if "@" in url.raw_authority or url.scheme not in (("https", "http") if is_loopback else ("https",)):
        return None
    # A test's service takes whichever port is free, so a loopback host that is listed alone has them all.
    is_named = (is_loopback or port == 443) and (host, None) in settings.LUDO_PUSH_HOSTS
    is_makers = port == 443 and MAKERS_HOSTS.fullmatch(host)
    return url if is_makers or is_named or (host, port) in settings.LUDO_PUSH_HOSTS else None


def service_of(url: "URL") -> str:
    """Its origin, as a signature must name it."""
    return f"{url.scheme}://{url.host_port_subcomponent}".lower()
