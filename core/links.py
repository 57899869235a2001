"""Links that people give to each other."""

from io import BytesIO
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse


def link_to(request: HttpRequest, path: str) -> str:
    """The address of a page, for giving to other people."""
    return settings.LUDO_SITE_URL + path if settings.LUDO_SITE_URL else request.build_absolute_uri(path)


def qr_code(link: str) -> HttpResponse:
    image = BytesIO()
    segno.make_qr(link, error="m").save(image, kind="svg", light="#fff", omitsize=True)
    return HttpResponse(image.getvalue(), "image/svg+xml", headers={"Cache-Control": "private, max-age=3600"})


def is_loopback(link: str) -> bool:
    """Whether it works only on this computer."""
    host = urlsplit(link).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
