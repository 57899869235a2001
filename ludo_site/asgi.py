"""The web entry point: event streams on the event loop, and Django on a fixed set of threads."""

import os
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ludo_site.settings")
_django: Any = get_wsgi_application()

from ludo_site.events import EventStreams  # noqa: E402 - it needs the apps loaded
from ludo_site.proxies import BehindProxies  # noqa: E402

application = BehindProxies(EventStreams(WSGIMiddleware(_django, workers=8)))
