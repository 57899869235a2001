"""The service worker, and the notice that it keeps for someone who has no download."""

import hashlib
import json

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.views.decorators.http import require_safe

NOTICE_FILES = (
    "site/site.css",
    "site/site.js",
    "site/forms.js",
    "site/network.js",
    "site/notices.js",
    "live/call.js",
    "live/connection.js",
    "live/parts.js",
    "vendor/idiomorph-ext.min.js",
    "site/icon.svg",
    "games/board.css",
    "django_htmx/htmx-2.min.js",
    "vendor/nunito-latin-wght-normal.woff2",
)


@require_safe
def script(request: HttpRequest) -> HttpResponse:
    files = json.dumps([static(name) for name in NOTICE_FILES])
    # A browser installs the worker anew when its text changes: here, with the notice or its files.
    cache = hashlib.sha256((files + render_to_string("offline/notice.html")).encode()).hexdigest()[:12]
    text = render_to_string("offline/service_worker.js", {"files": files, "cache": cache})
    return HttpResponse(text, content_type="text/javascript", headers={"Cache-Control": "no-cache"})


@require_safe
def notice(request: HttpRequest) -> HttpResponse:
    # Browsers keep this page, so it is rendered without the request and holds nothing of the visitor's.
    return HttpResponse(render_to_string("offline/notice.html"))
