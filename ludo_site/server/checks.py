"""The site's own additions to `check --deploy`. `serve` logs them too."""

from django.conf import settings
from django.core import checks


@checks.register(checks.Tags.security, deploy=True)
def public_site(**options: object) -> list[checks.Warning]:
    """Settings that can be right for a trial, but not for a site on the internet."""
    found = []
    if settings.LUDO_SITE_URL and not settings.LUDO_RATE_LIMITS:
        hint = "Turn it on again after the load test."
        found.append(checks.Warning("LUDO_RATE_LIMITS is off.", hint=hint, id="ludo.W001"))
    if settings.LUDO_SITE_URL.startswith("https:") and not settings.LUDO_PROXY_COUNT:
        hint = "All visitors share the proxy's rate limits."
        found.append(checks.Warning("LUDO_PROXY_COUNT is 0 behind HTTPS.", hint=hint, id="ludo.W002"))
    return found
