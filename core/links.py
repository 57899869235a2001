from django.conf import settings
from django.http import HttpRequest


def link_to(request: HttpRequest, path: str) -> str:
    """The address of a page, for giving to other people."""
    return settings.LUDO_SITE_URL + path if settings.LUDO_SITE_URL else request.build_absolute_uri(path)
