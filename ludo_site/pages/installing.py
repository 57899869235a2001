"""What lets the site be installed on a home screen: its manifest, service worker and offline page."""

import hashlib
import json

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

OFFLINE_FILES = (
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
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [("icon-192", 192, "any"), ("icon-512", 512, "any"), ("icon-full", 512, "maskable")]
    content = {
        "name": "Ludo",
        "short_name": "Ludo",
        "description": _("No sign-up, no adverts, and dice that you can check."),
        "start_url": "/",
        "display": "standalone",
        "background_color": "#f7f3ea",
        "theme_color": "#f7f3ea",
        "icons": [
            {
                "src": static(f"site/{name}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": use,
            }
            for name, size, use in icons
        ],
    }
    return JsonResponse(content, content_type="application/manifest+json")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    files = json.dumps([static(name) for name in OFFLINE_FILES])
    # A browser installs the worker anew when its text changes: here, with the offline page or its files.
    cache = hashlib.sha256((files + render_to_string("offline.html")).encode()).hexdigest()[:12]
    script = render_to_string("service_worker.js", {"files": files, "cache": cache})
    return HttpResponse(script, content_type="text/javascript", headers={"Cache-Control": "no-cache"})


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    # Browsers keep this page, so it is rendered without the request and holds nothing of the visitor's.
    return HttpResponse(render_to_string("offline.html"))
