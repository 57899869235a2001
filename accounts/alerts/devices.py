"""The browsers that take a person's alerts."""

from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts import sessions
from accounts.alerts import endpoints, keys
from accounts.models import ApiToken, Subscription, User
from core.refusals import Malformed

# One more takes the place of the one that was given longest ago.
MOST = 10


class Caller(NamedTuple):
    """A person, with the session or the token by which they are known."""

    user: User
    session_key: str = ""
    token: ApiToken | None = None


def of(caller: Caller) -> QuerySet[Subscription]:
    return Subscription.objects.filter(**caller._asdict())


def add(caller: Caller, endpoint: str, p256dh: str, auth: str) -> None:
    """Whoever had this endpoint before no longer has it. Raises Malformed."""
    url = endpoints.allowed(endpoint)
    if url is None:
        detail = _("This site does not send alerts through that browser’s push service.")
        raise Malformed(detail, field="endpoint")
    if not (keys.is_browsers_key(p256dh) and keys.is_browsers_secret(auth)):
        raise Malformed(_("These are not the keys of a push subscription."), field="keys")
    keys.of_site()
    values = caller._asdict() | {
        "service": endpoints.service_of(url),
        "p256dh": keys.tidied(p256dh),
        "auth": keys.tidied(auth),
        "language": translation.get_language(),
        "given_at": timezone.now(),
    }
    with transaction.atomic():
        User.objects.lock_active(caller.user)
        Subscription.objects.update_or_create(endpoint=endpoint, defaults=values)
        keep_newest(caller.user)


def keep_newest(user: User) -> None:
    older = user.subscriptions.order_by("-given_at", "-pk").values_list("pk", flat=True)[MOST:]
    Subscription.objects.filter(pk__in=list(older)).delete()


def remove(user: User, endpoint: str) -> None:
    user.subscriptions.filter(endpoint=endpoint).delete()


def is_signed_in(device: Subscription) -> bool:
    """A token's subscriptions are deleted with it. A session can end with nothing being deleted."""
    return not device.session_key or sessions.signs_in(device.session_key, device.user)


def prune() -> None:
    lasting = Session.objects.filter(pk=OuterRef("session_key"), expire_date__gt=timezone.now())
    Subscription.objects.exclude(session_key="").exclude(Exists(lasting)).delete()
