"""What a browser asks for as it gets the download, or checks that it has the newest."""

import gzip

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from accounts.models import User
from accounts.preferences import FIELDS
from offline.download import release

A_YEAR = 365 * 24 * 3600


@require_safe
@never_cache
@ensure_csrf_cookie
def status(request: HttpRequest) -> HttpResponse:
    """The cookie lets a page that came from the download send a record."""
    user = request.user
    preferences = {name: getattr(user, name) for name in FIELDS} if isinstance(user, User) else {}
    return JsonResponse({"release": release.current().id, "preferences": preferences})


@require_safe
@never_cache
def contents(request: HttpRequest) -> HttpResponse:
    current = release.current()
    return JsonResponse({"id": current.id, **current.contents})


@require_safe
@cache_control(public=True, max_age=A_YEAR, immutable=True)
@vary_on_headers("Accept-Encoding")
def piece(request: HttpRequest, digest: str) -> HttpResponse:
    """The browser keeps each file with the headers of its first piece."""
    if (found := release.current().pieces.get(digest)) is None:
        raise Http404
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(found.gzipped, headers=found.headers | {"Content-Encoding": "gzip"})
    return HttpResponse(gzip.decompress(found.gzipped), headers=found.headers)
